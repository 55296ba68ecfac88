"""The parts of a report on a player's results. A profile and a session show the same ones."""

from collections.abc import Callable
from typing import Any, Literal

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.amounts import format_chips
from engine.cards import RANKS
from tables.histories.queries.figures import Figures, StakeWinnings, StartingHand, Winnings
from tables.histories.queries.statistics import Point, Totals, curve, starting_hands, summarise
from tables.histories.views.graph import graph
from tables.histories.wording import HABITS, POSITION_NAMES, signed_blinds, signed_chips

# Gives the address of the list of hands with these further filters, or nothing for another player's report.
Link = Callable[..., str]
Context = dict[str, Any]

MILESTONES = 10
# In the grid, a hand's colour deepens at each of these shares, or of these big blinds a hand.
SHARE_STEPS, BLIND_STEPS = (0.01, 0.34, 0.67), (0.05, 0.5, 2)


def link_to_hands(query: QueryDict, **always: object) -> Link:
    def link(**filters: object) -> str:
        narrowed = query.copy()
        for name in ("show", "colour", "tournaments"):
            narrowed.pop(name, None)
        for name, value in (always | filters).items():
            narrowed[name] = str(value)
        return f"{reverse('my_hands')}?{narrowed.urlencode()}"

    return link


def no_link(**filters: object) -> str:
    return ""


def overview(rows: Totals, link: Link) -> Context:
    figures, points = summarise(rows), curve(rows)
    if not figures["hands"]:
        return {}
    won = _winnings(figures)
    return {
        "figures": figures,
        "won": signed_blinds(won["big_blinds"]),
        "rate": signed_blinds(won["bb_per_100"] or 0),
        "adjusted": signed_blinds(won["adjusted_big_blinds"]),
        "adjusted_rate": signed_blinds(won["adjusted_bb_per_100"] or 0),
        "luck": signed_blinds(won["big_blinds"] - won["adjusted_big_blinds"]),
        "at_showdown": signed_blinds(won["showdown_big_blinds"]),
        "without_showdown": signed_blinds(won["non_showdown_big_blinds"]),
        "links": {"all": link(), "all_in": link(all_in="true")}
        | {f: link(figure=f) for f in ("showdown", "no_showdown")},
        "graph": graph(points),
        "milestones": [(at.hands, *map(signed_blinds, at[1:])) for at in _milestones(points)],
        "habits": habits(figures, link),
        "stakes": [_stake(stake, link) for stake in figures["stakes"]],
    }


def by_position(rows: Totals, link: Link) -> Context:
    figures = summarise(rows)
    columns = [
        {
            "short": each["position"],
            "name": POSITION_NAMES[each["position"]],
            "hands": each["hands"],
            "url": link(position=each["position"]),
            "rate": signed_chips(round(_winnings(each)["bb_per_100"] or 0), 0),
            "habits": habits(each, lambda position=each["position"], **more: link(position=position, **more)),
        }
        for each in figures["positions"]
    ]
    table = list(zip(*(column["habits"] for column in columns), strict=True))
    return {"figures": figures, "positions": columns, "habit_rows": table} if figures["hands"] else {}


def grid(rows: Totals, link: Link, colour: Literal["played", "raised", "won"]) -> Context:
    """Pairs are on the diagonal, suited hands above it and the others below."""
    found, ranks = {each["cards"]: each for each in starting_hands(rows)}, RANKS[::-1]
    names = [
        [
            first + second + ("s" if row < column else "") if row <= column else f"{second}{first}o"
            for column, second in enumerate(ranks)
        ]
        for row, first in enumerate(ranks)
    ]
    cells = [[_cell(found[name], link, colour) if name in found else {"cards": name} for name in row] for row in names]
    return {"grid": cells, "colour": colour, "dealt": sum(each["hands"] for each in found.values())}


def habits(figures: Figures, link: Link) -> list[Context]:
    shown: Any = figures
    return [
        {**habit._asdict(), **shown[key], "url": link(figure=habit.taken), "chances_url": link(figure=habit.chances)}
        for key, habit in HABITS.items()
    ]


def _winnings(figures: Figures) -> Winnings:
    """A report is of cash games or of tournaments, and never of both."""
    return figures["cash"] if figures["cash"]["hands"] else figures["tournaments"]


def _milestones(points: list[Point]) -> list[Point]:
    """Summarises the graph in a few figures, for screen readers."""
    return points[: 0 : -max(len(points) // MILESTONES, 1)][::-1]


def _stake(stake: StakeWinnings, link: Link) -> Context:
    decimals = stake["decimals"]
    return {
        "where": _("House tables") if stake["kind"] == "house" else _("Home games"),
        "big_blind": format_chips(stake["big_blind"], decimals),
        "hands": stake["hands"],
        "url": link(big_blind=stake["big_blind"]),
        "net": signed_chips(stake["net"], decimals),
        "adjusted": signed_chips(stake["adjusted_net"], decimals),
        "rate": signed_blinds(stake["bb_per_100"] or 0),
    }


def _cell(each: StartingHand, link: Link, colour: Literal["played", "raised", "won"]) -> Context:
    if colour == "won":
        rate = each["big_blinds"] / each["hands"]
        level, text = sum(abs(rate) >= step for step in BLIND_STEPS) * (1 if rate > 0 else -1), str(signed_blinds(rate))
    else:
        share = each[colour] / each["hands"]
        level, text = sum(share >= step for step in SHARE_STEPS), _("%(percent)s%%") % {"percent": round(100 * share)}
    return {**each, "level": level, "text": text, "url": link(cards=each["cards"])}
