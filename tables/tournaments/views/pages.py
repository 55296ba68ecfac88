"""A tournament's page, its full-screen clock, and what they and its tables ask for."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import PokerError
from tables.access import access_tournament
from tables.accounts.forms import NameForm
from tables.accounts.views.identity import become_guest
from tables.models import Tournament
from tables.shared import links
from tables.shared.requests import viewer
from tables.tournaments import wording
from tables.tournaments.actions import registration
from tables.tournaments.queries.standings import pending_deal, standing_of
from tables.tournaments.views import status, tabs


@require_safe
@never_cache
def tournament(request: HttpRequest, key: str) -> HttpResponse:
    return _whole_page(request, access_tournament(key), NameForm())


@require_POST
def register(request: HttpRequest, key: str) -> HttpResponse:
    """A stranger gives their name and is entered, in one step."""
    event, player, form = access_tournament(key), viewer(request), NameForm(request.POST)
    if player is None and not _has_room(event):
        messages.error(request, "The tournament is full." if event.takes_entries else "Registration has closed.")
        return redirect(event)
    if player is None and not form.is_valid():
        return _whole_page(request, event, form)
    try:
        registration.register(event.pk, player or become_guest(request, form.cleaned_data["name"], event))
    except PokerError as refusal:
        if refusal.code != "already_registered":  # A double tap.
            messages.error(request, refusal.message)
    return redirect("tournament_seat", event.key)


@require_safe
@never_cache
def seat(request: HttpRequest, key: str) -> HttpResponse:
    """Wherever the viewer sits now, or else the tournament's page."""
    event = access_tournament(key)
    standing = standing_of(event, viewer(request))
    return redirect((standing and standing.entry.table) or event)


@require_safe
@never_cache
def live(request: HttpRequest, key: str) -> HttpResponse:
    return render(request, "tournaments/live.html", _live(request, access_tournament(key)))


@require_safe
@never_cache
def public_pulse(request: HttpRequest, key: str) -> HttpResponse:
    """It never asks who is asking, which saves two queries."""
    event = access_tournament(key)
    return JsonResponse(status.pulse(event, pending_deal(event)))


@require_safe
@never_cache
def own_pulse(request: HttpRequest, key: str) -> HttpResponse:
    return JsonResponse(status.own_pulse(access_tournament(key), viewer(request)))


@require_safe
@never_cache
def full_screen_clock(request: HttpRequest, key: str) -> HttpResponse:
    return render(request, "tournaments/clock.html", _frame(request, access_tournament(key)))


def _whole_page(request: HttpRequest, event: Tournament, form: NameForm) -> HttpResponse:
    return render(request, "tournaments/page.html", _frame(request, event) | _live(request, event) | {"form": form})


def _frame(request: HttpRequest, event: Tournament) -> dict[str, Any]:
    url = links.shareable(request, event.get_absolute_url())
    return {
        "event": event,
        "game": wording.game_of(event),
        "price": wording.price_of(event),
        "pulse": status.pulse(event, pending_deal(event)),
        "url": url,
        "reach": links.reach(url),
        "qr": links.qr_svg(url),
    }


def _live(request: HttpRequest, event: Tournament) -> dict[str, Any]:
    player = viewer(request)
    standing = standing_of(event, player)
    return tabs.tab(event, request.GET) | {
        "event": event,
        "me": standing and status.own_part(event, standing),
        "hosts": player is not None and player.pk == event.owner_id and not event.ended_at,
        "has_room": _has_room(event),
        "entry_price": wording.money(event, event.format.entry_price),
    }


def _has_room(event: Tournament) -> bool:
    return event.takes_entries and event.entrants < event.format.max_entrants
