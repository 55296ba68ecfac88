"""What one finished hand adds to each player's statistics. Only cards that a spectator saw are used."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine import codec
from engine.equity import equity
from engine.events import Event, seen_by
from engine.hand import Hand, Rules, pots
from engine.history.played import HandSoFar, opening_of, start_of

COUNTS = (
    *("vpip", "vpip_chances", "pfr", "pfr_chances", "three_bet", "three_bet_chances"),
    *("bets", "calls", "folds", "saw_flop", "showdown", "won_showdown"),
)

_LATER_COUNTS = {"bet": "bets", "raise": "bets", "call": "calls", "fold": "folds"}


@dataclass
class Tally:
    net: int
    counts: Counter[str]


def tally(events: Sequence[Event]) -> dict[str, Tally]:
    """By player. Each of `COUNTS` is 0 or 1, except the bets, calls and folds after the first round."""
    hand = HandSoFar(start_of(events), None)
    counts = {seat: Counter[str]() for seat in hand.players}
    raises = 0
    for event in seen_by(None, events):
        match event["type"]:
            case "fold" | "check" | "call" | "bet" | "raise" if not hand.street:
                counts[event["seat"]] |= _first_round(hand, event["seat"], event["type"], raises)
                raises += event["type"] in ("bet", "raise")
            case "fold" | "call" | "bet" | "raise":
                counts[event["seat"]][_LATER_COUNTS[event["type"]]] += 1
            case "street" | "showdown":
                for seat, player in hand.players.items():
                    if player.is_live:
                        counts[seat]["saw_flop" if event["type"] == "street" else "showdown"] = 1
            case "award" if event["amount"]:
                counts[event["seat"]]["won_showdown"] = counts[event["seat"]]["showdown"]
        hand.add(event)
    return {p.id: Tally(p.finishing_stack - p.starting_stack, counts[seat]) for seat, p in hand.players.items()}


def _first_round(hand: HandSoFar, seat: int, decision: str, raises: int) -> Counter[str]:
    """In stud, completing the bring-in counts as a raise. A forced bet never does."""
    raised = decision in ("bet", "raise")
    deep = [p.seat for p in hand.players.values() if p.is_live and p.starting_stack - p.paid + p.bet > hand.price]
    could_raise = raised or (seat in deep and len(deep) > 1)
    return Counter(
        vpip_chances=1,
        vpip=int(raised or decision == "call"),
        pfr_chances=int(could_raise),
        pfr=int(raised),
        three_bet_chances=int(could_raise and raises == 1),
        three_bet=int(raised and raises == 1),
    )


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
