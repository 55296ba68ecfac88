"""What one finished hand adds to each player's statistics. It rests on no card that a spectator did not see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine import codec
from engine.equity import equity
from engine.events import Event, seen_by
from engine.hand import Hand, Rules, pots
from engine.history.played import HandSoFar, first_event

COUNTS = (
    *("vpip", "vpip_chances", "pfr", "pfr_chances", "three_bet", "three_bet_chances"),
    *("bets", "calls", "folds", "saw_flop", "showdown", "won_showdown"),
)

_DECISIONS = ("fold", "check", "call", "bet", "raise")
_LATER_COUNTS = {"bet": "bets", "raise": "bets", "call": "calls", "fold": "folds"}


@dataclass
class Tally:
    net: int
    counts: Counter[str]


def tally(events: Sequence[Event]) -> dict[str, Tally]:
    """By player. Each of `COUNTS` is 0 or 1, except the bets, calls and folds after the first round."""
    hand = HandSoFar(first_event("hand_start", events), None)
    counts = {seat: Counter[str]() for seat in hand.players}
    raises = 0
    for event in seen_by(None, events):
        kind = event["type"]
        if kind in _DECISIONS and not hand.street:
            counts[event["seat"]] |= _first_round(hand, event, raises)
            raises += kind in ("bet", "raise")
        elif kind in _LATER_COUNTS:
            counts[event["seat"]][_LATER_COUNTS[kind]] += 1
        elif kind in ("street", "showdown"):
            for seat, player in hand.players.items():
                if player.is_live:
                    counts[seat]["saw_flop" if kind == "street" else "showdown"] = 1
        elif kind == "award" and event["amount"]:
            counts[event["seat"]]["won_showdown"] = counts[event["seat"]]["showdown"]
        hand.add(event)
    return {p.id: Tally(p.finishing_stack - p.starting_stack, counts[seat]) for seat, p in hand.players.items()}


def _first_round(hand: HandSoFar, decision: Event, raises: int) -> Counter[str]:
    """In stud, completing the bring-in counts as a raise. A forced bet never does."""
    raised = decision["type"] in ("bet", "raise")
    deep = [seat for seat, p in hand.players.items() if p.is_live and p.starting_stack - p.paid + p.bet > hand.price]
    could_raise = raised or (decision["seat"] in deep and len(deep) > 1)
    return Counter(
        vpip_chances=1,
        vpip=int(raised or decision["type"] == "call"),
        pfr_chances=int(could_raise),
        pfr=int(raised),
        three_bet_chances=int(could_raise and raises == 1),
        three_bet=int(raised and raises == 1),
    )


def all_in_luck(events: Sequence[Event]) -> dict[str, float]:
    """By player: what they won beyond their equity, if hands went face up with cards to come. Else it is empty.

    All pots are valued at that moment. To value a main pot earlier, while others could still fold, would be biased.
    """
    hand = HandSoFar(first_event("hand_start", events), None)
    tabled = None
    for event in seen_by(None, events):
        if not tabled and event["type"] in ("board", "deal") and any(p.shown for p in hand.players.values()):
            tabled = hand.state()
        hand.add(event)
    # Equity splits ties, so it would misjudge a table where the highest hole card wins them.
    if not tabled or codec.decode(Rules, first_event("opening", events)["opening"]["rules"]).hole_card_tiebreak:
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
