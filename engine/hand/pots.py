"""Gathering bets into the main pot and side pots."""

from engine.events import Event
from engine.hand.state import Hand, Player, Pot


def collect_bets(hand: Hand, events: list[Event]) -> Hand:
    """End a round: return what nobody called, and pull in the rest."""
    after = hand.draft()
    called = highest = 0
    for player in hand.players:
        if player.bet > highest:
            called, highest = highest, player.bet
        elif player.bet > called:
            called = player.bet
    if highest:
        after.players = tuple([_collect(player, called, events) if player.bet else player for player in hand.players])
        events.append({"type": "collect", "audience": None})
    after.queue = ()
    after.price = after.level = after.raise_size = after.full_bets = after.first_turns = after.short_blinds = 0
    return after.freeze()


def _collect(player: Player, called: int, events: list[Event]) -> Player:
    after = player.draft()
    if player.bet > called:
        events.append({"type": "uncalled", "audience": None, "seat": player.seat, "amount": player.bet - called})
        after.stack += player.bet - called
        after.paid += called
    else:
        after.paid += player.bet
    after.bet = 0
    return after.freeze()


def pots(hand: Hand) -> list[Pot]:
    """The main pot and then the side pots. Bets of the current round are not in them yet."""
    total, top, standing, all_in = hand.dead_money, 0, [], set()
    for index, player in enumerate(hand.players):
        total += player.paid
        if not player.folded:
            standing.append(index)
            if player.paid > top:
                top = player.paid
            if not player.stack:
                all_in.add(player.paid)
    found, taken = [], 0
    for cap in sorted(all_in - {top}) if all_in else ():
        if amount := hand.dead_money + sum([min(player.paid, cap) for player in hand.players]) - taken:
            found.append(Pot(amount, tuple(standing)))
            taken += amount
        standing = [index for index in standing if hand.players[index].stack or hand.players[index].paid > cap]
    if total > taken:
        found.append(Pot(total - taken, tuple(standing)))
    return found
