"""A club's seasons."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from tables.clubs.api.base import CLUB, ClubRoute, DateText, in_order
from tables.clubs.queries.seasons import all_seasons, with_winners
from tables.models import Member, Season
from tables.shared.api.fields import Named
from tables.shared.api.json_schema import one_of
from tables.shared.api.paging import Paged, page_of
from tables.shared.api.route import documented


class ClubSeason(TypedDict):
    """Both dates are included. A season with no `formula` is ranked by net. `winners` are members, and it is empty
    until a host ends the season. No night after `ended_on` counts.
    """

    id: int
    name: str
    first_date: DateText
    last_date: DateText
    counts: Annotated[str, one_of(Season.Counts.values)]
    formula: str | None
    best_nights: int | None
    minimum_nights: int
    ended_on: DateText | None
    winners: list[Named]


class Seasons(ClubRoute):
    @documented("list_club_seasons", page_of(ClubSeason), query=Paged, path=[CLUB])
    def get(self, request: Request, club: str) -> Response:
        """The club's seasons, the one that starts latest first."""
        seasons = with_winners(self.me.club, all_seasons(self.me.club))
        return in_order(request, self.asked(Paged), seasons, lambda row: _season(*row))


def _season(season: Season, winners: list[Member]) -> ClubSeason:
    return {
        "id": season.pk,
        "name": season.name,
        "first_date": season.first_date.isoformat(),
        "last_date": season.last_date.isoformat(),
        "counts": season.counts,
        "formula": season.formula or None,
        "best_nights": season.best_nights,
        "minimum_nights": season.minimum_nights,
        "ended_on": season.ended_on.isoformat() if season.ended_on else None,
        "winners": [{"id": winner.pk, "name": winner.name} for winner in winners],
    }
