"""What the review says of a decision. The site stores these names and keys, so they never change."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from engine.review.choices import Choice

Leak = Literal[
    "plays_too_many_hands",
    "plays_too_few_hands",
    "limps",
    "calls_raises_too_often",
    "folds_to_raises_too_often",
    "rarely_reraises",
    "calls_too_often",
    "folds_too_often",
    "misses_value",
    "bluffs_too_often",
]
Kind = Literal[
    "weak_entry",
    "good_hand_folded",
    "limp",
    "weak_against_raise",
    "good_hand_folded_to_raise",
    "missed_reraise",
    "bad_call",
    "bad_fold",
    "free_fold",
    "missed_bet",
    "missed_raise",
    "bluff",
]
Sureness = Literal["possible", "likely", "clear"]


class Lapse(TypedDict):
    """A decision that was a mistake, or that is one if it is a habit. Amounts are in chips."""

    kind: Kind
    leak: Leak | None
    sureness: Sureness
    cost: float  # What it loses on average, against the better choice.
    # What the explanation compares: the hand's place among starting hands with the range, or its share of the pot with
    # the price. A bluff needs everyone to fold this often.
    had: float
    needed: float
    step: int
    street: str
    cards: Sequence[str]
    board: Sequence[str]
    pot: int
    chips: int  # What the player put in, or else what they were asked to call.


class Judgement(NamedTuple):
    """`chances` are the leaks that could have shown in this decision."""

    chances: tuple[Leak, ...] = ()
    lapse: Lapse | None = None


def lapse_of(
    choice: Choice, kind: Kind, leak: Leak | None, sureness: Sureness, cost: float, had: float, needed: float = 0
) -> Lapse:
    spot = choice.spot
    return Lapse(
        kind=kind,
        leak=leak,
        sureness=sureness,
        cost=round(max(cost, 0.0), 2),
        had=round(had, 3),
        needed=round(needed, 3),
        step=choice.step,
        street=spot.game.streets[spot.street].name,
        cards=list(spot.cards),
        board=list(spot.board),
        pot=spot.pot,
        chips=choice.chips or spot.legal.call,
    )


def sureness_of(margin: float, *, likely: float, clear: float) -> Sureness:
    return "clear" if margin >= clear else "likely" if margin >= likely else "possible"
