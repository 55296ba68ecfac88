"""The hands that a player was dealt into, and their downloads."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.histories.forms import HandFilter
from tables.histories.queries.hands import filled_in
from tables.histories.queries.replays import OwnHands, hands_by_game
from tables.histories.views import formats
from tables.histories.wording import outline
from tables.shared.requests import logged_in

HANDS_A_PAGE = 25


@never_cache
@require_safe
@login_required
def my_hands(request: HttpRequest) -> HttpResponse:
    form = HandFilter(request.GET, logged_in(request))
    if not form.is_valid():
        return _refusal(request, form)
    return render(
        request,
        "histories/my_hands.html",
        {"form": form, "has_bookmarks": form.player.bookmarks.exists()} | _page(form),
    )


@never_cache
@require_safe
@login_required
def download(request: HttpRequest) -> HttpResponse:
    """The download has its own page, because counting a player's hands gets slower as they play more."""
    form = HandFilter(request.GET, logged_in(request))
    if not form.is_valid():
        return _refusal(request, form)
    counts = hands_by_game(form.player, form.filters())
    context = {"form": form, "count": sum(counts.values()), "offers": list(formats.for_games(counts))}
    return render(request, "histories/download.html", context)


def _refusal(request: HttpRequest, form: HandFilter) -> HttpResponse:
    return render(request, "histories/my_hands.html", {"form": form}, status=400)


def _page(form: HandFilter) -> dict[str, Any]:
    """Returns a page of hands, newest first. One extra hand is fetched to learn whether another page follows."""
    before, after = form.cleaned_data["before"], form.cleaned_data["after"]
    own = OwnHands(form.player, form.filters(), form.cleaned_data["result"])
    newer = [] if after is None else own.after(after, HANDS_A_PAGE + 1)
    if len(newer) > HANDS_A_PAGE:
        hands, has_newer, has_older = newer[HANDS_A_PAGE - 1 :: -1], True, True
    else:
        found = own.before(before, HANDS_A_PAGE + 1)
        hands, has_newer, has_older = found[:HANDS_A_PAGE], before is not None, len(found) > HANDS_A_PAGE
    return {
        "hands": [outline(hand) for hand in filled_in(hands, form.player)],
        "newer": hands[0].serial if hands and has_newer else None,
        "older": hands[-1].serial if has_older else None,
    }
