"""Playing on against bots from a point in a finished hand.

The hand is played again as a record that names only the cards that one player had seen by that point, and the rest are
dealt afresh. No other card is read, so nothing that follows can depend on one. The same seed and moves always give the
same play, so a caller need store nothing.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine import codec, deck
from engine import hand as hands
from engine.bots.decision import Decision
from engine.bots.frames import from_frame
from engine.bots.levels import bot
from engine.cards import UNKNOWN, Cards
from engine.errors import Illegal, Malformed
from engine.events import Event, seen_by
from engine.hand import Action, Hand, Opening, flow
from engine.history.frames import Step, steps_of
from engine.history.played import HandSoFar, opening_of, seat_of, start_of
from engine.history.replay import apply_recorded
from engine.library.resampling import deal_afresh
from engine.records import replace
from engine.table import Settings, TableState, View, play, view_for
from engine.table.state import BotLevel, Context, Positions, Seat


class Point(NamedTuple):
    """What one player knew at a step of the replay."""

    step: int
    viewer: str
    events: list[Event]  # As the viewer saw them, from `hand_start` on.
    hand: Hand  # It has no deck, and the cards that the viewer has not seen are unknown.
    log: tuple[Event, ...]  # The events of `hand`, which give each unknown card a place.

    @property
    def knows_own_cards(self) -> bool:
        return not any(UNKNOWN in player.cards for player in self.hand.players if player.id == self.viewer)


class Frame(NamedTuple):
    events: list[Event]
    view: View


def point_in(events: Sequence[Event], viewer: str, step: int) -> Point:
    """`events` are all that were stored for the hand. From a step at which the viewer has folded or the showdown has
    begun, it goes back to their last decision.
    """
    steps, opening = steps_of(events, viewer), codec.decode(Opening, opening_of(events) | {"deck": None})
    dealt_in = start_of(events)["players"]
    me = next((index for index, player in enumerate(dealt_in) if player["player"] == viewer), None)
    if me is None:
        raise Illegal("not_in_hand", "You were not dealt into this hand.")
    if not 0 <= step < len(steps):
        raise Malformed("bad_field", f"The steps of this hand are numbered 0 to {len(steps) - 1}.", field="step")
    players = tuple(hands.Player(each["player"], each["seat"], each["stack"]) for each in dealt_in)
    opening = opening._replace(players=players, rules=replace(opening.rules, run_it_twice=False, rabbit_hunting=False))
    for number in (step, _before_last_decision(steps[: step + 1], players[me].seat)):
        seen = [event for each in steps[: number + 1] for event in each.events]
        if steps[number].hand.phase == "bet" and not steps[number].hand.players[me].folded:
            hand, log = _play_again(opening, seen, viewer, _first_cards(steps[-1].hand, me))
            if hand.phase in ("deal", "bet", "discard"):
                return Point(number, viewer, seen, hand, log)
    raise Illegal("hand_over", "Nothing was left to play in this hand.")


def play_on(point: Point, seed: str, moves: Sequence[Decision], *, level: BotLevel, decimals: int = 0) -> list[Frame]:
    """What the viewer sees from the last of their `moves`, or from the point, until their next turn or the end."""
    hand, log = deal_afresh(point.hand, point.log, point.viewer, Random(seed))
    events: list[Event] = []
    hand = flow.after_bet(hand, events) if flow.has_nothing_to_decide(hand) else hand
    story = [start_of(point.events), *log, *events]
    table = _after(_table_of(point, level, decimals), hand, [*story])
    players = {player.id: bot(level, f"{seed} {player.seat}") for player in hand.players if player.id != point.viewer}
    shown, waiting = [(table, events)], list(moves)
    while hand.phase != "over":
        action = play.dealers_action(table, hand)
        if action is None and (player := hand.players[hand.queue[0]].id) != point.viewer:
            seen = from_frame(view_for(table, player), seen_by(player, story))
            action = _action_of(Decision(**players[player](*seen)), hand)
        elif action is None and waiting:
            action, shown = _action_of(waiting.pop(0), hand), []
        elif action is None:
            break
        hand, events = hands.apply(hand, action)
        table = _after(table, hand, events)
        shown.append((table, events))
        story += events
    if waiting:
        raise Illegal("hand_over", "The hand is over.")
    return [Frame(seen_by(point.viewer, events), view_for(table, point.viewer)) for table, events in shown]


def _action_of(decision: Decision, hand: Hand) -> Action:
    action, amount, cards = decision
    return Action(action, hand.turn, amount, None if cards is None else tuple(cards))


def _before_last_decision(steps: Sequence[Step], seat: int) -> int:
    decisions = ("fold", "check", "call", "bet", "raise", "bring_in", "draw", "discard")
    mine = [
        n for n, step in enumerate(steps) if any(e["type"] in decisions and seat_of(e) == seat for e in step.events)
    ]
    return mine[-1] - 1 if mine else 0


def _first_cards(finished: Hand, me: int) -> Cards:
    """An imported hand may name a player's cards only when they are shown, though the player saw them at the deal."""
    game = finished.rules.game
    never_change = game.has_blinds and not any(street.draw or street.discard for street in game.streets)
    return finished.players[me].cards if never_change else ()


def _play_again(opening: Opening, seen: list[Event], viewer: str, own: Cards) -> tuple[Hand, tuple[Event, ...]]:
    hand, log = hands.start(opening)
    for action in _actions(seen, viewer, own):
        hand, events = apply_recorded(hand, action)
        log += events
    return hand, tuple(log)


def _actions(seen: list[Event], viewer: str, own: Cards) -> Iterator[Action]:
    story = HandSoFar(start_of(seen), viewer)
    for event in seen:
        story.add(event)
    index = {seat: place for place, seat in enumerate(story.players)}
    moves = [move for street in story.streets for move in street.moves]
    votes = [move["type"] for move in moves if move["type"] in ("run_once", "run_twice")]
    runs_twice = votes == ["run_twice"] * sum(player.is_live for player in story.players.values())
    for move in moves:
        match move["type"]:
            case "fold" | "check" | "call" | "bring_in" | "muck":
                yield Action(move["type"], index[move["seat"]])
            case "bet" | "raise":
                yield Action(move["type"], index[move["seat"]], move["to"])
            case "deal" if own and story.players[move["seat"]] is story.viewer:
                yield Action("deal", index[move["seat"]], cards=own)
            case "deal" | "show":
                yield Action(move["type"], index[move["seat"]], cards=tuple(move["cards"]))
            case "draw" | "discard":
                yield Action("discard", index[move["seat"]], cards=tuple(move["cards"]))
            case "board":
                yield Action("deal", cards=tuple(move["cards"]))
            case "run_twice" if runs_twice:
                runs_twice = False
                yield Action("run_twice")


def _table_of(point: Point, level: BotLevel, decimals: int) -> TableState:
    start = start_of(point.events)
    seats: list[Seat | None] = [None] * start["seats"]
    for each in start["players"]:
        is_bot = each["player"] != point.viewer
        seats[each["seat"]] = Seat(each["player"], each["name"], is_bot, stack=each["stack"], bot_level=level)
    game, button = f"{start['game']}:{start['limit']}", start["button"]
    settings = Settings(manual=True, decimals=decimals, small_blind=start["small_blind"], big_blind=start["big_blind"])
    posted = {event["kind"]: event["seat"] for event in point.events if event["type"] == "post"}
    positions = None
    if button is not None:
        positions = Positions(button, posted.get("small_blind", button), posted.get("big_blind", button))
    return TableState(settings, tuple(seats), game, hand_number=start["hand"], positions=positions)


def _after(table: TableState, hand: Hand, events: list[Event]) -> TableState:
    """The table that holds the hand after these events. At the hand's end, `hand_end` is added to them."""
    if hand.phase != "over":
        return play.waiting(table, hand, events, 1, 0)
    return play.end_hand(table, hand, 0, Context(0, deck.shuffle, None, lambda _: True, events=events))
