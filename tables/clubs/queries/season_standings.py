"""A season's standings, and the nights behind each total."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Case, F, QuerySet, When, Window
from django.db.models.functions import Rank

from tables.clubs.queries.members import member_names
from tables.clubs.queries.seasons import counted_nights
from tables.clubs.queries.standings import Standing, standings
from tables.clubs.scoring import Columns, PlacedResult, scores
from tables.models import Club, ClubNight, ClubResult, Member, Season


class ScoredNight(NamedTuple):
    result: PlacedResult
    players: int
    points: int | None  # In hundredths. None means that the formula had no answer, which scores 0.
    is_counted: bool


def standings_in(club: Club, season: Season | None) -> list[Standing]:
    """Equal totals share a rank, and are listed by name. Those with too few nights come last, and have no rank."""
    nights = counted_nights(club, season)
    if season is None:
        return standings(nights)
    totals = _by_points(season, nights) if season.has_points else standings(nights)
    qualified = [row for row in totals if row.nights >= season.minimum_nights]
    ranks: dict[int, int] = {}
    ranked = [row._replace(rank=ranks.setdefault(row.total, position)) for position, row in enumerate(qualified, 1)]
    return ranked + [row._replace(rank=None) for row in totals if row.nights < season.minimum_nights]


def leaders(rows: list[Standing]) -> list[int]:
    return [row.member for row in rows if row.rank == 1]


def nights_behind(season: Season, member: Member) -> list[ScoredNight]:
    """The latest comes first. Of nights with equal points, the earlier is the one that counts."""
    nights = counted_nights(season.club, season).filter(results__member=member)
    results = _placed_results(nights)
    players = Counter(results.night)
    own = {
        results.night[row]: (PlacedResult._make(column[row] for column in results), points)
        for row, points in enumerate(scores(season.formula, results))
        if results.member[row] == member.pk
    }
    played = [night for night in nights.reverse().values_list("pk", flat=True) if night in own]
    best = set(sorted(played, key=lambda night: -(own[night][1] or 0))[: season.best_nights])
    return [ScoredNight(own[night][0], players[night], own[night][1], night in best) for night in reversed(played)]


def _by_points(season: Season, nights: QuerySet[ClubNight]) -> list[Standing]:
    results = _placed_results(nights)
    points, nets = defaultdict(list), defaultdict[int, int](int)
    for member, net, score in zip(results.member, results.net, scores(season.formula, results), strict=True):
        points[member].append(score or 0)
        nets[member] += net
    names = member_names(season.club)
    rows = [
        Standing(None, member, names[member], len(own), nets[member], sum(sorted(own)[::-1][: season.best_nights]))
        for member, own in points.items()
    ]
    return sorted(rows, key=lambda row: (-row.total, row.name.casefold()))


def _placed_results(nights: QuerySet[ClubNight]) -> Columns:
    """Places go by the order of finishing if it was recorded, or else by net. Equals share the better place."""
    net_if_unplaced = Case(When(place=None, then="net"))
    order = [F("place").asc(nulls_last=True), net_if_unplaced.desc()]
    results = ClubResult.objects.filter(night__in=nights.values("pk"))
    placed = results.annotate(position=Window(Rank(), partition_by="night", order_by=order))
    fields = ("night", "member", "position", "net", "bought_in", "knockouts")
    columns = placed.aggregate(**{f"{field}_column": ArrayAgg(field) for field in fields})
    return Columns._make(columns[f"{field}_column"] or [] for field in fields)
