"""Luck in all-ins: what each player won beyond their equity. Only cards that a spectator saw are used."""

from collections.abc import Sequence

from engine import codec
from engine.equity import equity
from engine.events import Event, seen_by
from engine.hand import Hand, Rules, pots
from engine.history.played import HandSoFar, opening_of, start_of


def all_in_luck(events: Sequence[Event]) -> dict[str, float]:
    """By player: what they won beyond their equity, if hands went face up with cards to come. Otherwise empty.

    All pots are valued at that moment. To value a main pot earlier, while others could still fold, would be biased.
    """
    hand = HandSoFar(start_of(events), None)
    tabled = None
    for event in seen_by(None, events):
        if not tabled and event["type"] in ("board", "deal") and any(p.shown for p in hand.players.values()):
            tabled = hand.state()
        hand.add(event)
    # Equity splits ties, so it would misjudge a table where the highest hole card wins them.
    if not tabled or codec.decode(Rules, opening_of(events)["rules"]).hole_card_tiebreak:
        return {}
    players = list(hand.players.values())
    luck = {player.id: float(player.won) for player in players if player.is_live}
    for pot, paid in zip(pots(tabled), hand.pots, strict=True):
        for index, share in zip(pot.contenders, _equities(tabled, pot.contenders), strict=True):
            luck[players[index].id] -= share * (paid.amount - paid.rake)
    return luck


def _equities(hand: Hand, contenders: tuple[int, ...]) -> tuple[float, ...]:
    """Hands that are in other pots only, and the upcards of those who folded, are out of the deck."""
    if len(contenders) == 1:
        return (1.0,)
    others = (player for index, player in enumerate(hand.players) if index not in contenders)
    dead = [card for player in others for card in player.shown or player.up]
    hands = [hand.players[index].cards for index in contenders]
    return equity(hands, game=hand.rules.game.key, board=hand.board, dead=dead).equity
