"""Clubs and their members."""

from dataclasses import dataclass
from typing import Annotated, NotRequired, TypedDict

from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response

from tables.access.clubs import may_know_join_link, memberships
from tables.clubs.actions.clubs import found_club
from tables.clubs.api.base import CLUB, ClubRoute, PagedByMember, WritingRoute, in_order
from tables.models import Member, Token
from tables.models.clubs import MAX_CLUB_NAME_LENGTH
from tables.shared.api.json_schema import Keywords, one_of
from tables.shared.api.paging import Paged, newest_first, page_of
from tables.shared.api.route import documented, shape
from tables.shared.links import shareable

Role = Annotated[str, one_of(Member.Role.values)]


class ClubOutline(TypedDict):
    """`role` and `member` are your own. The `key` lets nobody in. `join_url` does, so it is null unless you are a host
    whose token can play.
    """

    key: str
    name: str
    time_zone: str
    url: str
    join_url: str | None
    role: Role
    member: int


class NewClub(TypedDict):
    """`time_zone` is a name such as Europe/London, and is UTC if it is left out."""

    name: Annotated[str, Keywords(minLength=1, maxLength=MAX_CLUB_NAME_LENGTH)]
    time_zone: NotRequired[str]


@dataclass(frozen=True)
class _NewClub:
    name: str
    time_zone: str = "UTC"


class ClubMember(TypedDict):
    """`player` is null for a member who has no login."""

    id: int
    name: str
    role: Role
    status: Annotated[str, one_of(Member.Status.values)]
    player: str | None
    payment_note: str


class Clubs(WritingRoute):
    @documented("list_clubs", page_of(ClubOutline), query=Paged)
    def get(self, request: Request) -> Response:
        """The clubs that you are in."""
        mine = memberships(self.caller)
        return newest_first(request, self.asked(Paged), mine, lambda me: _club(request, me, self.token))

    @documented("found_club", {201: shape(ClubOutline)}, body=NewClub)
    def post(self, request: Request) -> Response:
        """Found a club, and be its owner."""
        new = self.sent(_NewClub)
        return Response(_club(request, found_club(self.caller, new.name, new.time_zone), self.token), 201)


class OneClub(ClubRoute):
    @documented("get_club", ClubOutline, path=[CLUB])
    def get(self, request: Request, club: str) -> Response:
        """One of your clubs."""
        return Response(_club(request, self.me, self.token))


class Members(ClubRoute):
    @documented("list_club_members", page_of(ClubMember), query=PagedByMember, path=[CLUB])
    def get(self, request: Request, club: str) -> Response:
        """The club's members by name, with those who have left, and without those who were merged into another."""
        members = list(self.me.club.members.unmerged().order_by("name_key"))
        return in_order(request, self.asked(PagedByMember), members, _member)


def _club(request: Request, me: Member, token: Token | None) -> ClubOutline:
    club = me.club
    join_url = shareable(request._request, reverse("join_club", args=[club.join_key]))
    return {
        "key": club.key,
        "name": club.name,
        "time_zone": club.time_zone,
        "url": shareable(request._request, club.get_absolute_url()),
        "join_url": join_url if may_know_join_link(me, token) else None,
        "role": me.role,
        "member": me.pk,
    }


def _member(member: Member) -> ClubMember:
    return {
        "id": member.pk,
        "name": member.name,
        "role": member.role,
        "status": member.status,
        "player": str(member.player_id) if member.player_id else None,
        "payment_note": member.payment_note,
    }
