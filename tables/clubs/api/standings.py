"""A club's standings."""

from typing import TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from tables.clubs.amounts import decimal_text
from tables.clubs.api.base import CLUB, ClubRoute, DecimalText, PagedByMember, in_order
from tables.clubs.queries.nights import final_nights
from tables.clubs.queries.standings import Standing, standings
from tables.shared.api.paging import page_of
from tables.shared.api.route import documented


class ClubStanding(TypedDict):
    """Members who tie share a `rank`."""

    rank: int
    member: int
    name: str
    nights: int
    net: DecimalText


class Standings(ClubRoute):
    @documented("list_club_standings", page_of(ClubStanding), query=PagedByMember, path=[CLUB])
    def get(self, request: Request, club: str) -> Response:
        """Everyone who has a result, best first."""
        return in_order(request, self.asked(PagedByMember), standings(final_nights(self.me.club)), _standing)


def _standing(row: Standing) -> ClubStanding:
    return {
        "rank": row.rank,
        "member": row.member,
        "name": row.name,
        "nights": row.nights,
        "net": decimal_text(row.net),
    }
