"""The public `equity` function and its result."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.amounts import format_number
from engine.catalog import find_game
from engine.equity.spot import read_spot
from engine.errors import Malformed
from engine.evaluate import CardsLike
from engine.language import gettext as _

MAX_TRIALS = 10_000_000


@dataclass(frozen=True)
class Equity:
    """Each tuple has a fraction from 0 to 1 for every hand, in the order given."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    """How often the hand takes the whole pot."""
    tie: tuple[float, ...]
    """How often it takes a part."""
    standard_error: tuple[float, ...]
    exact: bool
    trials: int
    """The deals sampled or, if exact, all the deals there are."""
    assumption: str | None
    """What was assumed about draws, discards or a short pack, as a sentence to show beside the figures."""


def equity(
    hands: Iterable[CardsLike],
    *,
    game: str = "holdem",
    board: CardsLike = "",
    dead: CardsLike = "",
    trials: int | None = None,
    seed: int = 0,
) -> Equity:
    """A hand is cards (`AsKd`), some of its cards (`As`, `As??`), `random` or, in hold'em, a range (`QQ+,AKs`).

    Without `trials` the answer is exact if that is quick. With it, that many deals are sampled, unless there are no
    more than that in all. The same question and seed get the same answer.
    """
    if trials is not None and not (type(trials) is int and 1 <= trials <= MAX_TRIALS):
        message = _("Trials must be a whole number from 1 to %(most)s.") % {"most": format_number(MAX_TRIALS)}
        raise Malformed("bad_trials", message, limit=MAX_TRIALS)
    if type(seed) is not int or seed < 0:
        raise Malformed("bad_seed", _("The seed must be a whole number, zero or more."))
    spot = read_spot(find_game(game), hands, board, dead)

    from engine.equity.solve import solve  # NumPy takes longer to import than the whole engine.

    tally, exact = solve(spot, trials, seed)
    return Equity(
        equity=tally.mean(tally.portions),
        win=tally.mean(tally.wins),
        tie=tally.mean(tally.ties),
        standard_error=(0.0,) * len(spot.hands) if exact else tally.standard_error(),
        exact=exact,
        trials=tally.deals,
        assumption=spot.assumption,
    )
