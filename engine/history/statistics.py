"""What one finished hand adds to each player's statistics. docs/statistics.md defines each figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import RANKS, UNKNOWN
from engine.events import Event, seen_by
from engine.history.played import HandSoFar, Participant, start_of

POSITIONS = ("EP", "MP", "CO", "BTN", "SB", "BB")

# Each of these is counted beside its chances, as `steal` is beside `steal_chances`.
FREQUENCIES = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal", "fold_to_steal"),
    *("c_bet", "fold_to_c_bet", "turn_c_bet", "fold_to_turn_c_bet", "check_raise"),
)
COUNTS = (
    *(name for frequency in FREQUENCIES for name in (frequency, f"{frequency}_chances")),
    *("bets", "calls", "folds", "saw_flop", "showdown", "won_showdown"),
)

_LATER_COUNTS = {"bet": "bets", "raise": "bets", "call": "calls", "fold": "folds"}
_C_BETS = {1: "c_bet", 2: "turn_c_bet"}  # By street.


@dataclass
class Tally:
    net: int
    counts: Counter[str]
    position: str  # Empty in a hand without blinds.
    street: int  # The last that they were dealt, from 0.
    all_in: bool  # They were all-in, or stayed to the end against someone who was.
    starting_hand: str  # Such as `AKs`, if they were dealt two cards that they know. No count depends on it.


def tally(events: Sequence[Event]) -> dict[str, Tally]:
    """By player. Only `check_raise`, `bets`, `calls` and `folds` can count more than once in a hand."""
    hand = HandSoFar(start_of(events), None)
    betting = _Betting(hand, positions(events))
    counts, streets, all_ins = betting.counts, dict.fromkeys(hand.players, 0), set()
    for event in seen_by(None, events):
        match event["type"]:
            case "fold" | "check" | "call" | "bet" | "raise":
                betting.decide(hand.players[event["seat"]], event["type"])
            case "street" | "showdown":
                betting.end_round()
                for seat, player in hand.players.items():
                    if player.is_live and event["type"] == "street":
                        counts[seat]["saw_flop"] = 1
                        streets[seat] = max(streets[seat], hand.rules.game.street_numbers[event["name"]])
                    elif player.is_live:
                        counts[seat]["showdown"] = 1
            case "award" if event["amount"]:
                counts[event["seat"]]["won_showdown"] = counts[event["seat"]]["showdown"]
        if event.get("all_in"):
            all_ins.add(event.get("seat"))
        hand.add(event)
    own = {e["seat"]: e["cards"] for e in reversed(events) if e["type"] == "hole"}
    return {
        player.id: Tally(
            net=player.finishing_stack - player.starting_stack,
            counts=counts[seat],
            position=betting.positions.get(seat, ""),
            street=streets[seat],
            all_in=seat in all_ins or bool(all_ins and counts[seat]["showdown"]),
            starting_hand=starting_hand(own.get(seat, player.cards)) if hand.rules.game.held_on[-1] == 2 else "",
        )
        for seat, player in hand.players.items()
    }


def starting_hand(cards: Sequence[str]) -> str:
    """One of the 169 kinds of hold'em hand, such as `QQ`, `AKs` or `72o`. Anything else gives empty text."""
    if len(cards) != 2 or any(card == UNKNOWN or len(card) != 2 for card in cards):
        return ""
    high, low = sorted(cards, key=lambda card: RANKS.index(card[0]), reverse=True)
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def positions(events: Sequence[Event]) -> dict[int, str]:
    """By seat. Heads-up the button is the small blind. The two seats before the cutoff are the middle."""
    blinds = {
        event["seat"]: "SB" if event["kind"] == "small_blind" else "BB"
        for event in events
        if event["type"] == "post" and event["kind"] in ("small_blind", "big_blind")
    }
    if not blinds:
        return {}
    from_button = [dealt["seat"] for dealt in reversed(start_of(events)["players"]) if dealt["seat"] not in blinds]
    names = ["BTN", "CO", "MP", "MP" if len(from_button) > 4 else "EP", *["EP"] * len(from_button)]
    return blinds | dict(zip(from_button, names, strict=False))


class _Betting:
    """Follows the decisions, and counts each chance just before it is taken or passed up."""

    def __init__(self, hand: HandSoFar, positions: dict[int, str]) -> None:
        self.hand, self.positions = hand, positions
        self.counts = {seat: Counter[str]() for seat in hand.players}
        self.raisers: list[int] = []  # Who has bet or raised in this round, in order.
        self.checked: set[int] = set()
        self.is_entered = False  # Somebody has called or raised in the first round.
        self.is_steal = False  # All that has happened is a steal and folds.
        self.leader: int | None = None  # Who may continue their betting with a c-bet.

    def end_round(self) -> None:
        # The last raise before the flop gives the lead. After it, only a c-bet that nobody raised keeps it.
        if not self.hand.street:
            self.leader = self.raisers[-1] if self.raisers else None
        elif self.raisers != [self.leader]:
            self.leader = None
        self.raisers, self.checked = [], set()

    def decide(self, player: Participant, decision: str) -> None:
        hand, raised = self.hand, decision in ("bet", "raise")
        deep = [p for p in hand.players.values() if p.is_live and p.starting_stack - p.paid + p.bet > hand.price]
        could_raise = raised or (player in deep and len(deep) > 1)
        (self._later_round if hand.street else self._first_round)(player.seat, decision, raised, could_raise)
        if raised:
            self.raisers.append(player.seat)

    def _chance(self, seat: int, name: str, *, taken: bool) -> None:
        self.counts[seat] |= Counter({f"{name}_chances": 1, name: int(taken)})

    def _first_round(self, seat: int, decision: str, raised: bool, could_raise: bool) -> None:
        """In stud, completing the bring-in counts as a raise. A forced bet never does."""
        position, folded = self.positions.get(seat), decision == "fold"
        self._chance(seat, "vpip", taken=raised or decision == "call")
        if could_raise:
            self._chance(seat, "pfr", taken=raised)
        if could_raise and len(self.raisers) == 1:
            self._chance(seat, "three_bet", taken=raised)
        if len(self.raisers) == 2 and self.raisers[0] == seat:
            self._chance(seat, "fold_to_three_bet", taken=folded)
        if self.is_steal and position in ("SB", "BB"):
            self._chance(seat, "fold_to_steal", taken=folded)
        is_straddled = self.hand.price > self.hand.rules.min_bet
        may_steal = could_raise and position in ("CO", "BTN", "SB") and not self.is_entered and not is_straddled
        if may_steal:
            self._chance(seat, "steal", taken=raised)
        self.is_steal = (may_steal and raised) or (self.is_steal and folded)
        self.is_entered |= raised or decision == "call"

    def _later_round(self, seat: int, decision: str, raised: bool, could_raise: bool) -> None:
        counts, c_bet = self.counts[seat], _C_BETS.get(self.hand.street)
        if decision in _LATER_COUNTS:
            counts[_LATER_COUNTS[decision]] += 1
        if c_bet and seat == self.leader and not self.raisers and could_raise:
            self._chance(seat, c_bet, taken=raised)
        if c_bet and self.raisers == [self.leader]:
            self._chance(seat, f"fold_to_{c_bet}", taken=decision == "fold")
        if seat in self.checked and could_raise:
            counts.update(check_raise_chances=1, check_raise=int(raised))
        self.checked.discard(seat)
        if decision == "check":
            self.checked.add(seat)
