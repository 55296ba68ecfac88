"""What the routes of clubs share."""

import codecs
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NoReturn, TypeVar

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine import codec
from tables.access.clubs import access_club
from tables.clubs.limits import MAX_MEMBERS
from tables.live import messages
from tables.models import Member
from tables.shared.api.json_schema import Keywords
from tables.shared.api.paging import Paged, link, read_cursor
from tables.shared.api.route import Route, in_path

Row = TypeVar("Row")

CLUB = in_path("club", "The key of one of your clubs.")
MAX_BODY_BYTES = 256 * 1024

DecimalText = Annotated[str, Keywords(pattern=r"^[-+]?[0-9]+(\.[0-9]{1,2})?$", example="-12.50")]
DateText = Annotated[str, Keywords(format="date")]


class PagedByMember(Paged):
    """A list with a row for each member comes whole, unless a program asks for pages."""

    page_size = serializers.IntegerField(default=MAX_MEMBERS, min_value=1, help_text=f"{MAX_MEMBERS} at most are sent.")

    def validate_page_size(self, size: int) -> int:
        return min(size, MAX_MEMBERS)


class WritingRoute(Route):
    def sent(self, shape: type[Row]) -> Row:
        """Reads the request's body as JSON whatever its Content-Type says, because `curl -d` labels it as a form."""
        if not self.can_play:
            raise messages.read_only()
        body = self.request._request.body.removeprefix(codecs.BOM_UTF8).strip()
        return codec.decode(shape, messages.read_fields(body or b"{}", MAX_BODY_BYTES))


class ClubRoute(WritingRoute):
    """A route under `clubs/KEY/`. It is 404 to anyone outside the club, even if they have not signed in."""

    me: Member

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.me = access_club(kwargs["club"], self.caller)

    def permission_denied(self, request: Request, message: str | None = None, code: str | None = None) -> NoReturn:
        raise Http404(_("There is no such club among yours."))


def in_order(request: Request, asked: dict[str, Any], rows: Sequence[Row], show: Callable[[Row], Any]) -> Response:
    """Pages a list that has an order of its own, in the same shape as `newest_first`."""
    start = (read_cursor(asked["cursor"], "from #")[0] or 0) if "cursor" in asked else 0
    end = start + asked["page_size"]
    more = link(request, f"from {end}") if end < len(rows) else None
    return Response({"results": [show(row) for row in rows[start:end]], "next": more})
