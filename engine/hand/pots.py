"""Gathering bets into the main pot and side pots."""

from engine.events import Event
from engine.hand.state import Hand, Player, Pot
from engine.records import replace


def collect_bets(hand: Hand, events: list[Event]) -> Hand:
    """End a round: return what nobody called, and pull in the rest."""
    players = hand.players
    called, highest = sorted([player.bet for player in players])[-2:]
    if highest:
        players = tuple([_collect(player, called, events) if player.bet else player for player in players])
        events.append({"type": "collect", "audience": None})
    return replace(
        hand, players=players, queue=(), price=0, level=0, raise_size=0, full_bets=0, first_turns=0, short_blinds=0
    )


def _collect(player: Player, called: int, events: list[Event]) -> Player:
    if player.bet <= called:
        return replace(player, paid=player.paid + player.bet, bet=0)
    events.append({"type": "uncalled", "audience": None, "seat": player.seat, "amount": player.bet - called})
    return replace(player, stack=player.stack + player.bet - called, paid=player.paid + called, bet=0)


def pots(hand: Hand) -> list[Pot]:
    """The main pot and then the side pots. Bets of the current round are not in them yet."""
    standing = [(index, player) for index, player in enumerate(hand.players) if not player.folded]
    top = max([player.paid for _, player in standing])
    caps = sorted({player.paid for _, player in standing if not player.stack and player.paid < top})
    found = []
    taken = 0
    for cap in (*caps, None):
        paid = [player.paid if cap is None else min(player.paid, cap) for player in hand.players]
        amount = hand.dead_money + sum(paid) - taken
        level = top if cap is None else cap
        if amount:
            found.append(Pot(amount, tuple([i for i, player in standing if player.stack or player.paid >= level])))
            taken += amount
    return found
