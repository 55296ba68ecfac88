"""What every page of a club has in common."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from engine.errors import PokerError
from tables.access.clubs import access_club, hosts_club, owns_club
from tables.models import Member
from tables.shared.requests import viewer

View = Callable[..., HttpResponseBase]

ROWS_A_PAGE = 50


def club_view(
    *methods: str, only: Callable[[Member], bool] | None = None, back: str = "club"
) -> Callable[[View], View]:
    """Wraps a view that takes the request, the viewer's own member, and the rest of the address.

    An outsider gets 404, and a member for whom `only` is false gets 403. A refusal is shown as a message on the page
    named `back`. Times are shown in the club's time zone.
    """
    allowed = [*methods, "HEAD"] if "GET" in methods else methods

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, key: str, **address: Any) -> HttpResponseBase:
            me = access_club(key, viewer(request))
            if request.method not in allowed:
                return HttpResponseNotAllowed(allowed)
            if only and not only(me):
                raise PermissionDenied
            try:
                with timezone.override(me.club.zone):
                    return view(request, me, **address)
            except PokerError as refusal:
                messages.error(request, refusal.message)
                return redirect(back, me.club.key)

        return guarded

    return decorate


def render_club(request: HttpRequest, me: Member, template: str, context: dict[str, Any]) -> HttpResponse:
    common = {"club": me.club, "me": me, "is_host": hosts_club(me), "is_owner": owns_club(me)}
    return render(request, template, common | context)


def page_of(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], size: int = ROWS_A_PAGE) -> "Page[Any]":
    """Returns the page that `?page=` asks for. `clubs/pager.html` draws its links."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
