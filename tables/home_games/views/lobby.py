"""The front page: the lobby, Play now, and joining a listed table."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from engine.errors import PokerError
from tables.access.tables import access_table
from tables.accounts.forms import NameForm
from tables.accounts.queries.current_games import tables_seating
from tables.accounts.views.identity import become_guest
from tables.accounts.views.members_only import guests_welcome, members_only_context
from tables.home_games.actions import opening
from tables.home_games.queries import own_tables, public_tables
from tables.ledger.actions import wallets
from tables.models import Player
from tables.models.tables import PRACTICE_NAMES
from tables.shared.requests import viewer, with_status


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def front(request: HttpRequest) -> HttpResponse:
    """Shows the front page. A POST is the "Play now" button."""
    form = NameForm(request.POST if request.method == "POST" else None)
    try:
        if player := _player(request, form):
            return redirect(opening.play_now(player))
    except PokerError as refusal:
        return _refusal_response(request, form, refusal)
    return _front_page(request, form)


@never_cache
@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    """Returns the lobby's lists alone, so that the front page can refresh them."""
    return render(request, "home_games/lobby.html", _lobby(request))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@guests_welcome
def sit(request: HttpRequest, key: str) -> HttpResponse:
    """Join a listed table with its usual buy-in. A stranger is asked for a name first."""
    table = access_table(key, viewer(request))
    if not table.is_public:
        raise Http404
    form = NameForm(request.POST if request.method == "POST" else None)
    try:
        if player := _player(request, form):
            opening.join(table, player)
            return redirect(table)
    except PokerError as refusal:
        return _refusal_response(request, form, refusal)
    return render(request, "home_games/sit.html", {"form": form, "table": table})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@guests_welcome
def practice(request: HttpRequest) -> HttpResponse:
    """Asks how strong the bots should be, and seats the visitor with them."""
    form = NameForm(request.POST if request.method == "POST" else None)
    level = next((each for each in PRACTICE_NAMES if each == request.POST.get("level", "normal")), None)
    if level is None:
        return HttpResponseBadRequest(_("The bots’ level is normal or strong."))
    try:
        if player := _player(request, form):
            return redirect(opening.open_practice_table(player, level))
    except PokerError as refusal:
        return _refusal_response(request, form, refusal)
    return render(request, "home_games/practice.html", {"form": form})


def _front_page(request: HttpRequest, form: NameForm) -> HttpResponse:
    return render(request, "home_games/front.html", {"form": form, **members_only_context(request), **_lobby(request)})


def _refusal_response(request: HttpRequest, form: NameForm, refusal: PokerError) -> HttpResponse:
    messages.error(request, refusal.message)
    return with_status(_front_page(request, form), refusal) if refusal.code == "rate_limited" else redirect("front")


def _player(request: HttpRequest, form: NameForm) -> Player | None:
    """Returns the player who sent the form, and makes them a guest if they are not logged in."""
    if not form.is_bound:
        return None
    return viewer(request) or (become_guest(request, form.cleaned_data["name"]) if form.is_valid() else None)


def _lobby(request: HttpRequest) -> dict[str, Any]:
    player = viewer(request)
    public = public_tables(player)
    if not any(listing.is_house and listing.has_room for listing in public):
        opening.ensure_house_table()
        public = public_tables(player)
    return {
        "public_tables": [listing for listing in public if not listing.is_mine],
        "own_tables": own_tables(player),
        "has_several_seats": player is not None and tables_seating(player).count() > 1,
        "wallet": wallets.balance(player) if player else None,
    }
