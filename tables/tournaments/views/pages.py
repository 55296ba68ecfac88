"""A tournament's page, its full-screen clock, and the status that they and its tables fetch."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import PokerError
from tables.access.removal import ShutOut
from tables.access.tournaments import access_tournament, hosts_tournament, tournament_open_to_anyone
from tables.accounts.forms import NameForm
from tables.accounts.views.identity import become_guest, is_that_you_url
from tables.models import Tournament
from tables.play.views import removed_page
from tables.shared import links
from tables.shared.requests import viewer
from tables.tournaments import wording
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Register
from tables.tournaments.queries.standings import pending_deal, standing_of, was_withdrawn_by_price_rise
from tables.tournaments.views import status, tabs
from tables.tournaments.wallet_rules import bot_refusal


@require_safe
@never_cache
def main_page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        tournament = access_tournament(key, viewer(request))
    except ShutOut as removal:
        return removed_page(request, removal)
    return _whole_page(request, tournament, NameForm()) if key.lower() == tournament.key else redirect(tournament)


@require_POST
def register(request: HttpRequest, key: str) -> HttpResponse:
    """Enters the viewer. A visitor gives their name and becomes a guest in the same step."""
    tournament, player, form = access_tournament(key, viewer(request)), viewer(request), NameForm(request.POST)
    if form.is_valid() and (url := is_that_you_url(request, form.cleaned_data["name"], tournament)):
        return redirect(url)
    if player is None and not tournament.has_room:
        messages.error(
            request, _("The tournament is full.") if tournament.takes_entries else _("Registration has closed.")
        )
        return redirect(tournament)
    if player is None and not form.is_valid():
        return _whole_page(request, tournament, form)
    try:
        player = player or become_guest(request, form.cleaned_data["name"], tournament)
        perform_in_tournament(tournament.pk, Register(player, request.POST.get("price")))
    except PokerError as refusal:
        if refusal.code != "already_registered":  # A second registration is only a double tap, so it is not reported.
            messages.error(request, refusal.message)
    return redirect("tournament_seat", tournament.key)


@require_safe
@never_cache
def seat(request: HttpRequest, key: str) -> HttpResponse:
    """Redirects to the viewer's current table, or to the tournament's page if they have none."""
    tournament = access_tournament(key, viewer(request))
    standing = standing_of(tournament, viewer(request))
    return redirect((standing and standing.entry.table) or tournament)


@require_safe
@never_cache
def live(request: HttpRequest, key: str) -> HttpResponse:
    return render(request, "tournaments/live.html", _live(request, access_tournament(key, viewer(request))))


@require_safe
@never_cache
def public_status(request: HttpRequest, key: str) -> HttpResponse:
    """Returns the status that is the same for everyone. It seldom has to load the viewer, which saves two queries."""
    tournament = tournament_open_to_anyone(key) or access_tournament(key, viewer(request))
    return JsonResponse(status.public_status(tournament, pending_deal(tournament)))


@require_safe
@never_cache
def own_status(request: HttpRequest, key: str) -> HttpResponse:
    return JsonResponse(status.own_status(access_tournament(key, viewer(request)), viewer(request)))


@require_safe
@never_cache
def full_screen_clock(request: HttpRequest, key: str) -> HttpResponse:
    return render(request, "tournaments/clock.html", _frame(request, access_tournament(key, viewer(request))))


def _whole_page(request: HttpRequest, tournament: Tournament, form: NameForm) -> HttpResponse:
    return render(
        request, "tournaments/page.html", _frame(request, tournament) | _live(request, tournament) | {"form": form}
    )


def _frame(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    url = links.shareable(request, tournament.get_absolute_url())
    return {
        "tournament": tournament,
        "game": wording.game_of(tournament),
        "price": wording.price_of(tournament),
        "summary": status.public_status(tournament, pending_deal(tournament)),
        "url": url,
        "reach": links.reach(url),
        "qr": links.qr_svg(url),
    }


def _live(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    player = viewer(request)
    standing = standing_of(tournament, player)
    is_host = hosts_tournament(tournament, player)
    hosts = is_host and not tournament.ended_at
    may_have_been_withdrawn = not standing and not tournament.started_at and tournament.idle_since
    return tabs.tab(tournament, request.GET, hosts=is_host) | {
        "tournament": tournament,
        "me": standing and status.own_part(tournament, standing),
        "is_host": is_host,
        "hosts": hosts,
        "takes_bots": tournament.has_room and not bot_refusal(tournament),
        "why_paused": wording.why_paused(tournament),
        "was_withdrawn": player and may_have_been_withdrawn and was_withdrawn_by_price_rise(tournament, player),
        "has_room": tournament.has_room,
        "entry_price": wording.money(tournament, tournament.format.entry_price),
    }
