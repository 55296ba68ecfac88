"""Points for the results of whole nights. Every scheme on offer is a formula, like a club's own."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

SCHEMES = {
    "net": _("Net"),
    "table": _("Points from a table by place"),
    "outlasted": _("A point for each player outlasted"),
    "square_root": _("Points by square root"),
    "logarithm": _("Points by logarithm"),
    "own": _("Your own formula"),
}
FORMULAS = {
    "outlasted": "players - place",
    "square_root": "10 * sqrt(players / place)",
    "logarithm": "ln(players + 1) / place",
}


class PlacedResult(NamedTuple):
    night: int
    member: int
    place: int
    net: int
    bought_in: int | None
    knockouts: int


class Columns(NamedTuple):
    """Many placed results. A long season is read in this form, because an object for each result is slow."""

    night: Sequence[int]
    member: Sequence[int]
    place: Sequence[int]
    net: Sequence[int]
    bought_in: Sequence[int | None]
    knockouts: Sequence[int]

    @classmethod
    def of(cls, results: Sequence[PlacedResult]) -> "Columns":
        return cls._make(zip(*results, strict=True))


# Six people buy in for 20.00, and one of them buys in twice.
EXAMPLE = [
    PlacedResult(0, 0, place, net, bought_in, knockouts)
    for place, (net, bought_in, knockouts) in enumerate(
        [(5000, 2000, 3), (2200, 2000, 1), (800, 2000, 1), (-2000, 2000, 0), (-2000, 2000, 0), (-4000, 4000, 0)], 1
    )
]


def scores(formula: str, results: Columns) -> Sequence[int | None]:
    """Returns each result's points in hundredths, or None where the formula has no answer. Without a formula, they are
    the nets. `results` must hold every result of each night in it.
    """
    if not formula or not results.net:
        return results.net
    import numpy as np  # It takes 15 MB, and few sites have a formula.

    from tables.clubs.formulas import points_for

    nights, _members, place, net, bought_in, knockouts = (np.array(each, float) for each in results)
    night = np.unique(nights, return_inverse=True)[1]
    names = {
        "place": place,
        "players": np.bincount(night)[night].astype(float),
        "knockouts": knockouts,
        "net": net / 100,
        "buy_in": bought_in / 100,
        "winnings": (net + bought_in) / 100,
        "pool": np.bincount(night, bought_in)[night] / 100,
    }
    return points_for(formula, names)
