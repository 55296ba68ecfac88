"""Hands that a player has marked to come back to."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import PokerError
from tables.access.hands import access_hand, visible_hands
from tables.histories.queries.hands import filled_in, outlines
from tables.histories.wording import outline
from tables.shared.requests import logged_in
from tables.study.actions.notes import set_bookmark

HANDS_A_PAGE = 25


@never_cache
@require_safe
@login_required
def bookmarks(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    marked = visible_hands(player).filter(pk__in=player.bookmarks.values("hand")).order_by("-ended_at", "-pk")
    page = Paginator(marked, HANDS_A_PAGE).get_page(request.GET.get("page"))
    shown = outlines(marked.filter(pk__in=[hand.pk for hand in page]))
    return render(request, "study/bookmarks.html", {"page": page, "hands": map(outline, filled_in(shown, player))})


@require_POST
@login_required
def bookmark(request: HttpRequest, pk: int) -> HttpResponse:
    """It says whether the bookmark is to be on, so sending it twice does no harm."""
    player = logged_in(request)
    try:
        set_bookmark(player, access_hand(pk, player), request.POST.get("on") == "true")
    except PokerError as refusal:
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=409)
    return HttpResponse(status=204)
