"""The clock of a tournament in person. Its link needs no login, so it tells nothing of the club or its members."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.access.clubs import access_television_clock
from tables.clubs.in_person.tournament import InPersonTournament
from tables.clubs.queries.in_person import tournament_of
from tables.models import InPersonGame
from tables.shared import clock
from tables.tournaments.views.status import public_status

STAGES_AHEAD = 60  # A page that has lost its connection runs on through this many levels and breaks.


@require_safe
@never_cache
def television(request: HttpRequest, clock_key: str) -> HttpResponse:
    game = access_television_clock(clock_key)
    return render(request, "clubs/in_person/television.html", scoreboard_context(game, tournament_of(game)))


@require_safe
@never_cache
def pulse(request: HttpRequest, clock_key: str) -> HttpResponse:
    game = access_television_clock(clock_key)
    return JsonResponse(_summary(game, tournament_of(game)))


def scoreboard_context(game: InPersonGame, state: InPersonTournament) -> dict[str, Any]:
    return {
        "summary": _summary(game, state),
        "clock_path": reverse("television_clock", args=[game.clock_key]),
        "clock_source": reverse("television_pulse", args=[game.clock_key]),
    }


def _summary(game: InPersonGame, state: InPersonTournament) -> dict[str, Any]:
    """It says "finished" only once the night is final, because pages then stop following, and would miss an undo."""
    now = clock.now()
    summary = public_status(state.as_online(now), None, STAGES_AHEAD)
    return summary | {
        "status": "finished" if game.night.is_final else summary["status"],
        "starts_with": None,
        "awaits_re_entry": False,
        "paused": state.is_paused or state.is_decided,
        "ticking": state.clock.is_running(now),
        "played": state.clock.played(now),
        "runs_offline": True,
    }
