"""A club's standings."""

from typing import TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from tables.clubs.amounts import decimal_text
from tables.clubs.api.base import CLUB, ClubRoute, DecimalText, PagedByMember, in_order
from tables.clubs.queries.season_standings import standings_in
from tables.clubs.queries.seasons import season_called
from tables.clubs.queries.standings import Standing
from tables.shared.api.fields import text
from tables.shared.api.paging import page_of
from tables.shared.api.route import documented


class ClubStanding(TypedDict):
    """Members who tie share a `rank`, and one with too few nights for the season has none. `points` is null where
    members are ranked by their whole net. `nights` and `net` include nights that are not among a member's best.
    """

    rank: int | None
    member: int
    name: str
    nights: int
    net: DecimalText
    points: DecimalText | None


class InSeason(PagedByMember):
    season = text("A season's id, or its name in any case and spacing. Without it, all nights count.")


class Standings(ClubRoute):
    @documented("list_club_standings", page_of(ClubStanding), query=InSeason, path=[CLUB])
    def get(self, request: Request, club: str) -> Response:
        """Everyone who has a result, best first."""
        asked = self.asked(InSeason)
        season = season_called(self.me.club, asked["season"]) if "season" in asked else None
        return in_order(request, asked, standings_in(self.me.club, season), _standing)


def _standing(row: Standing) -> ClubStanding:
    return {
        "rank": row.rank,
        "member": row.member,
        "name": row.name,
        "nights": row.nights,
        "net": decimal_text(row.net),
        "points": None if row.points is None else decimal_text(row.points),
    }
