"""A player's statistics, added up from one stored row a hand. docs/statistics.md defines each figure.

Reading a regular's rows takes most of a report's time, so `totals` reads them once, and all else follows from that.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple, TypeVar, cast

from django.db import connection, transaction
from django.db.models import Count, F, Max, Min, Sum
from django.db.models.expressions import RawSQL

from engine.history.statistics import COUNTS, FREQUENCIES, POSITIONS
from tables.histories.queries.figures import Figures, Frequency, StakeWinnings, StartingHand, Statistics, Winnings
from tables.histories.queries.results import Results
from tables.models import Player, Result, Table
from tables.models.statistics import has_count, sum_of

Key = TypeVar("Key", bound=Hashable)
# A stretch is one of `CURVE_POINTS` equal parts of the time that a player has played, but a day at most.
Split = Literal["position", "starting_hand", "stretch"]

CURVE_POINTS = 240
MOST_SORTED = 10_000  # A graph of more hands than this is drawn from stretches, which need no sorting.

# Groups that spill to disk, or compiling the query, would take longer than reading the rows.
_GROUP_IN_MEMORY = "SET LOCAL work_mem = '64MB'; SET LOCAL jit = off"
_SORTED_STEPS = f"""
    SELECT count(*), sum(won), sum(won - luck), sum(won * showdown::int) FROM (
        SELECT net::float / big_blind AS won, luck / big_blind AS luck, showdown,
            ntile({CURVE_POINTS}) OVER (ORDER BY at NULLS FIRST, hand) AS step
        FROM ({{}}) r (hand, at, net, luck, big_blind, showdown)
    ) r GROUP BY step ORDER BY step
"""

_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
_SUMMED = ("net", "luck", *COUNTS)
_SUMS = ("hands", "dated", "showdown_net", *_SUMMED)


class Stake(NamedTuple):
    kind: str
    decimals: int
    big_blind: int


class Group(NamedTuple):
    game: str
    stake: Stake
    part: Any  # Its position, starting hand or stretch.
    sums: tuple[Any, ...]  # In the order of `_SUMS`.


class Totals(NamedTuple):
    rows: Results
    groups: list[Group]

    def games(self) -> set[tuple[str, bool]]:
        """Returns each game that was played, and whether it was played in tournaments."""
        return {(group.game, group.stake.kind == Table.Kind.TOURNAMENT) for group in self.groups}

    def narrowed(self, games: Collection[str], *, tournaments: bool) -> "Totals":
        kept = [g for g in self.groups if g.game in games and (g.stake.kind == Table.Kind.TOURNAMENT) == tournaments]
        return Totals(self.rows.narrowed(games, tournaments=tournaments), kept)


class Point(NamedTuple):
    """Running totals, in big blinds."""

    hands: int
    actual: float
    adjusted: float
    showdown: float = 0


def totals(rows: Results, split: Split) -> Totals:
    part = _stretch(rows.player) if split == "stretch" else F(split)
    stored = rows.stored.annotate(part=part).values_list("game", *Stake._fields, "part")
    at_showdown = Sum("net", filter=has_count("showdown"), default=0)
    sums = stored.annotate(
        hands=Count("*"), dated=Count("at"), won=at_showdown, **{f"_{name}": sum_of(name) for name in _SUMMED}
    )
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(_GROUP_IN_MEMORY)
        groups = [Group(row[0], Stake(*row[1:4]), row[4], row[5:]) for row in sums]
        transaction.set_rollback(True)  # So that the settings end here, even inside another transaction.
    for row in rows.fresh:
        own = (1, 1, row.net * row.value_of("showdown"), *map(row.value_of, _SUMMED))
        groups.append(Group(row.game, Stake(row.kind, row.decimals, row.big_blind), getattr(row, split, _LATEST), own))
    return Totals(rows, groups)


def summarise(counted: Totals) -> Statistics:
    """It has `positions` only if the totals are split by them."""
    by_stake, by_part = _by_stake(counted.groups), _grouped(counted.groups, lambda group: group.part)
    cash = [stake for stake in by_stake if stake.kind != Table.Kind.TOURNAMENT]
    return {
        **_figures(by_stake),
        "pending": counted.rows.pending,
        "recounting": sum(sums["hands"] - sums["dated"] for sums in by_stake.values()),
        "stakes": [_at_stake(s, by_stake[s]) for s in sorted(cash, key=lambda s: (-by_stake[s]["hands"], s))],
        "positions": [
            {"position": name, **_figures(_by_stake(by_part[name]))} for name in POSITIONS if name in by_part
        ],
    }


def starting_hands(counted: Totals) -> list[StartingHand]:
    """Takes totals that are split by starting hand, which only their own player may see."""
    found = []
    for cards, groups in sorted(_grouped(counted.groups, lambda group: group.part).items()):
        sums = _added(groups)
        blinds = round(_step(groups).actual, 2)
        found.append(
            StartingHand(cards=cards, hands=sums["hands"], played=sums["vpip"], raised=sums["pfr"], big_blinds=blinds)
        )
    return [each for each in found if each["cards"]]


def curve(counted: Totals) -> list[Point]:
    """Takes totals that are split by stretch. Returns running totals, from zero to the final result."""
    rows = counted.rows
    if sum(group.sums[0] for group in counted.groups) > MOST_SORTED:
        steps = [_step(groups) for _part, groups in sorted(_grouped(counted.groups, lambda group: group.part).items())]
    else:
        stored = rows.stored.annotate(showdown=has_count("showdown"))
        sql, values = stored.values_list("hand", "at", "net", "luck", "big_blind", "showdown").query.sql_with_params()
        with connection.cursor() as cursor:
            cursor.execute(_SORTED_STEPS.format(sql), values)
            steps = cursor.fetchall()
        for row in rows.fresh:
            won = row.net / row.big_blind
            steps.append(Point(1, won, won, won * row.value_of("showdown")))
    points = [Point(0, 0.0, 0.0)]
    for step in steps:
        points.append(Point._make(total + part for total, part in zip(points[-1], step, strict=True)))
    return points


def _stretch(player: Player) -> RawSQL:
    """The start of a row's stretch. Rows that have yet to be counted again are the oldest."""
    ends = Result.objects.filter(player=player).aggregate(first=Min("at"), last=Max("at"))
    span = ends["last"] - ends["first"] if ends["first"] else timedelta()
    length = min(max(span / CURVE_POINTS, timedelta(seconds=1)), timedelta(days=1))
    return RawSQL("coalesce(date_bin(%s, tables_result.at, %s), %s)", [length, _EARLIEST, _EARLIEST])


def _grouped(groups: Iterable[Group], key: Callable[[Group], Key]) -> dict[Key, list[Group]]:
    found = defaultdict(list)
    for group in groups:
        found[key(group)].append(group)
    return found


def _added(groups: Iterable[Group]) -> Counter[str]:
    return Counter(dict(zip(_SUMS, map(sum, zip(*(group.sums for group in groups), strict=True)), strict=True)))


def _by_stake(groups: Iterable[Group]) -> dict[Stake, Counter[str]]:
    return {stake: _added(own) for stake, own in _grouped(groups, lambda group: group.stake).items()}


def _step(groups: Iterable[Group]) -> Point:
    hands, actual, adjusted, showdown = 0, 0.0, 0.0, 0.0
    for _game, (_kind, _decimals, big_blind), _part, (count, _dated, showdown_net, net, luck, *_counts) in groups:
        hands, actual = hands + count, actual + net / big_blind
        adjusted, showdown = adjusted + (net - luck) / big_blind, showdown + showdown_net / big_blind
    return Point(hands, actual, adjusted, showdown)


def _figures(by_stake: dict[Stake, Counter[str]]) -> Figures:
    total = {name: sum(sums[name] for sums in by_stake.values()) for name in ("hands", *COUNTS)}
    figures = {
        "hands": total["hands"],
        "cash": _winnings(item for item in by_stake.items() if item[0].kind != Table.Kind.TOURNAMENT),
        "tournaments": _winnings(item for item in by_stake.items() if item[0].kind == Table.Kind.TOURNAMENT),
        **{name: _frequency(total[name], total[f"{name}_chances"]) for name in FREQUENCIES},
        "aggression": _frequency(total["bets"], total["bets"] + total["calls"] + total["folds"]),
        "aggression_factor": round(total["bets"] / total["calls"], 2) if total["calls"] else None,
        "went_to_showdown": _frequency(total["showdown"], total["saw_flop"]),
        "won_at_showdown": _frequency(total["won_showdown"], total["showdown"]),
    }
    return cast(Figures, figures)


def _winnings(stakes: Iterable[tuple[Stake, Counter[str]]]) -> Winnings:
    hands, actual, adjusted, showdown = 0, 0.0, 0.0, 0.0
    for stake, sums in stakes:
        hands += sums["hands"]
        actual += sums["net"] / stake.big_blind
        adjusted += (sums["net"] - sums["luck"]) / stake.big_blind
        showdown += sums["showdown_net"] / stake.big_blind
    return {
        "hands": hands,
        "big_blinds": round(actual, 2),
        "bb_per_100": _per_100(actual, hands),
        "adjusted_big_blinds": round(adjusted, 2),
        "adjusted_bb_per_100": _per_100(adjusted, hands),
        "showdown_big_blinds": round(showdown, 2),
        "non_showdown_big_blinds": round(actual - showdown, 2),
    }


def _at_stake(stake: Stake, sums: Counter[str]) -> StakeWinnings:
    return {
        "kind": stake.kind,
        "decimals": stake.decimals,
        "big_blind": stake.big_blind,
        "net": sums["net"],
        "adjusted_net": round(sums["net"] - sums["luck"]),
        **_winnings([(stake, sums)]),
    }


def _frequency(count: int, opportunities: int) -> Frequency:
    return {"count": count, "opportunities": opportunities, "percent": _per_100(count, opportunities)}


def _per_100(part: float, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None
