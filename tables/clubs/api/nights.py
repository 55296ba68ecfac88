"""A club's nights, and entering one as results."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Annotated, NotRequired, TypedDict

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from engine.amounts import to_chips
from engine.errors import Malformed
from tables.clubs.actions.nights import enter_night
from tables.clubs.amounts import decimal_text
from tables.clubs.api.base import CLUB, ClubRoute, DateText, DecimalText
from tables.clubs.limits import MAX_RESULTS_A_NIGHT
from tables.clubs.queries.nights import final_nights, ranked_results
from tables.ledger.queries.night import CENT_DECIMALS
from tables.live.api import Once
from tables.live.messages import checked_command_id
from tables.models import ClubNight, ClubResult
from tables.shared.api.json_schema import Keywords, one_of
from tables.shared.api.paging import Paged, newest_first, page_of
from tables.shared.api.route import documented, shape


class NightResult(TypedDict):
    """`bought_in` and `place` are null if they are not known."""

    member: int
    name: str
    net: DecimalText
    bought_in: DecimalText | None
    place: int | None
    knockouts: int


class NightDetail(TypedDict):
    """A night that has its results. One that is `settled` is left out of the club's balance."""

    id: int
    date: DateText
    name: str
    kind: Annotated[str, one_of(ClubNight.Kind.values)]
    tournament: bool
    settled: bool
    results: list[NightResult]


class NewResult(TypedDict):
    name: str
    net: DecimalText


class NewNight(Once):
    """The nets sum to zero. A night that is `settled` counts in the standings, and not in the balance. A night with an
    `id` is safe to send again: a repeat is refused as `already_added`.
    """

    date: DateText
    results: Annotated[list[NewResult], Keywords(minItems=1, maxItems=MAX_RESULTS_A_NIGHT)]
    name: NotRequired[str]
    settled: NotRequired[bool]


@dataclass(frozen=True)
class _NewResult:
    name: str
    net: str


@dataclass(frozen=True)
class _NewNight:
    date: str
    results: tuple[_NewResult, ...]
    name: str = ""
    settled: bool = False
    id: str | None = None


class Nights(ClubRoute):
    @documented("list_club_nights", page_of(NightDetail), query=Paged, path=[CLUB])
    def get(self, request: Request, club: str) -> Response:
        """The club's finished nights with their results, the last one added first."""
        return newest_first(request, self.asked(Paged), self._nights(), _night)

    @documented("enter_club_night", {201: shape(NightDetail)}, path=[CLUB], body=NewNight)
    def post(self, request: Request, club: str) -> Response:
        """Enter a night as results, as a host. Names are matched whatever their case and spacing, or else added."""
        new = self.sent(_NewNight)
        nets = [(result.name, _cents(result.net)) for result in new.results]
        source_key = f"api {checked_command_id(new.id)}" if new.id else ""
        night = enter_night(
            self.me, _date(new.date), nets, name=new.name, in_balance=not new.settled, source_key=source_key
        )
        return Response(_night(self._nights().get(pk=night.pk)), 201)

    def _nights(self) -> QuerySet[ClubNight]:
        return final_nights(self.me.club).prefetch_related(Prefetch("results", ranked_results()))


def _date(text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text.strip())
    raise Malformed("bad_field", _("The date must be a real one, written like 2026-01-31."), field="date")


def _cents(text: str) -> int:
    plain = text.strip().replace("\N{MINUS SIGN}", "-")
    if not re.fullmatch(r"[-+]?(?=\.?[0-9])[0-9]{0,20}(\.[0-9]{0,20})?", plain):
        message = _("“%(text)s” is not a net. Write it like 12.50 or -12.50.") % {"text": text[:40]}
        raise Malformed("bad_amount", message, field="results.net")
    return to_chips(Decimal(plain), CENT_DECIMALS)


def _night(night: ClubNight) -> NightDetail:
    return {
        "id": night.pk,
        "date": night.date.isoformat(),
        "name": night.name,
        "kind": night.kind,
        "tournament": night.is_tournament,
        "settled": not night.in_balance,
        "results": [_result(result) for result in night.results.all()],
    }


def _result(result: ClubResult) -> NightResult:
    return {
        "member": result.member_id,
        "name": result.member.name,
        "net": decimal_text(result.net),
        "bought_in": None if result.bought_in is None else decimal_text(result.bought_in),
        "place": result.place,
        "knockouts": result.knockouts,
    }
