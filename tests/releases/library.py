"""A program that uses the engine as a library, through `engine.__all__` alone."""

from engine import GAMES, Table

PLAYERS = ("Ann", "Bob", "Cat")
SNAPSHOT_KEY = "a key for the snapshots"


def move(table):
    """Stay in the hand as cheaply as possible, and draw one card where that is allowed."""
    legal = table.legal
    if "discard" in legal.actions:
        table.discard(table.cards(table.turn)[: max(legal.min_discards, 1)])
    else:
        table.act(next(action for action in ("check", "bring_in", "call", "show") if action in legal.actions))


def finish_hand(table):
    while table.turn:
        move(table)


def snapshot_in_second_hand(game):
    table = Table(game, PLAYERS, seed=1, levels=[(10, 20)])
    table.deal()
    finish_hand(table)
    table.deal()
    for _ in range(4):
        move(table)
    return table.snapshot(key=SNAPSHOT_KEY)


def play_on(snapshot):
    """All that a player sees of a restored table: its past, the rest of its hand, and one more hand."""
    table = Table.restore(snapshot, key=SNAPSHOT_KEY)
    restored = table.view("Ann")
    finish_hand(table)
    table.next_level()
    table.deal()
    finish_hand(table)
    hands = [{"events": table.events("Ann", hand=n), "history": table.history("Ann", hand=n)} for n in (1, 2, 3)]
    return {"restored": restored, "hands": hands, "stacks": table.stacks}


def views_and_events():
    """Ann's view and events after each change, in a hand of every game and in one that wins a seven-deuce bounty."""
    seen = []

    def watched(table):
        table.subscribe(lambda view, events: seen.append((view, events)), "Ann")
        return table

    for game in GAMES:
        table = watched(Table(game, PLAYERS, seed=1))
        table.deal()
        finish_hand(table)
    table = watched(Table("holdem", PLAYERS, seven_deuce_bounty=20))
    table.deal({"Ann": "7s 2d", "Bob": "Kc 3d", "Cat": "Qc 4d"}, board="7h 7d 2s 9c Jh")
    finish_hand(table)
    table.undo()
    return seen
