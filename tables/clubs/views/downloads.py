"""Standings and nights as CSV, for a season or for all nights."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from tables.access.clubs import access_season
from tables.clubs.queries.members import member_names
from tables.clubs.queries.nights import ranked_results
from tables.clubs.queries.season_standings import standings_in
from tables.clubs.queries.seasons import counted_nights
from tables.clubs.views.pages import club_view
from tables.ledger.queries.night import CENT_DECIMALS
from tables.ledger.views.statements import Row, csv_download
from tables.models import Club, ClubNight, Member, Season
from tables.shared.languages import in_english


@club_view("GET")
def standings(request: HttpRequest, me: Member, season_id: int | None = None) -> HttpResponse:
    season = None if season_id is None else access_season(me, season_id)
    return _download(me.club, season, "standings", _standings(me.club, season))


@club_view("GET")
def nights(request: HttpRequest, me: Member, season_id: int | None = None) -> HttpResponse:
    season = None if season_id is None else access_season(me, season_id)
    return _download(me.club, season, "nights", _results(me.club, counted_nights(me.club, season)))


@in_english
def _download(club: Club, season: Season | None, what: str, rows: Iterable[Row]) -> HttpResponse:
    return csv_download(slugify(f"{club.name} {season or ''} {what}") + ".csv", rows)


def _standings(club: Club, season: Season | None) -> Iterator[Row]:
    yield ["Rank", "Member", "Nights", "Net", *(["Points"] if season and season.has_points else [])]
    for row in standings_in(club, season):
        points = [] if row.points is None else [_amount(row.points)]
        yield [row.rank, row.name, row.nights, _amount(row.net), *points]


def _results(club: Club, nights: QuerySet[ClubNight]) -> Iterator[Row]:
    """There is a row for each result, and the earliest night comes first."""
    yield ["Night", "Date", "Name", "Game", "Member", "Place", "Knockouts", "Bought in", "Net"]  # English: CSV.
    heads: dict[int, Row] = {
        pk: [pk, day.isoformat(), name, "tournament" if is_tournament else "cash"]
        for pk, day, name, is_tournament in nights.values_list("pk", "date", "name", "is_tournament")
    }
    results = ranked_results().filter(night__in=nights.values("pk"))
    in_order = results.order_by("night__date", "night", *results.query.order_by)
    rows = list(in_order.values_list("night", "member", "place", "knockouts", "bought_in", "net"))
    names, amount = member_names(club), cache(_amount)
    for night, member, place, knockouts, bought_in, net in rows:
        if night in heads:  # A night may have been added since they were read.
            yield [*heads[night], names[member], place, knockouts, amount(bought_in), amount(net)]


def _amount(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(cents).scaleb(-CENT_DECIMALS)
