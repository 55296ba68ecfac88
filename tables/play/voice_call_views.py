"""Reading and pinning the link to a voice call."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from engine.errors import PokerError
from tables.access.calls import may_pin_call
from tables.access.tables import access_table
from tables.access.tournaments import access_tournament
from tables.models import Table, Tournament
from tables.play import voice_calls
from tables.shared import throttles
from tables.shared.requests import refusal_as_json, viewer


@require_http_methods(["GET", "POST"])
@never_cache
def at_table(request: HttpRequest, key: str) -> HttpResponse:
    table = access_table(key, viewer(request))
    return _answer(request, table.tournament or table)


@require_http_methods(["GET", "POST"])
@never_cache
def at_tournament(request: HttpRequest, key: str) -> HttpResponse:
    return _answer(request, access_tournament(key, viewer(request)))


def _answer(request: HttpRequest, game: Table | Tournament) -> HttpResponse:
    player = viewer(request)
    if request.method == "POST":
        if player is None or not may_pin_call(game, player):
            raise PermissionDenied(_("Only a host can pin a voice call."))
        try:
            throttles.PINNED_CALLS.spend(player.pk)
            voice_calls.pin(game, player, request.POST.get("link", ""))
        except PokerError as refusal:
            return refusal_as_json(refusal)
    call = voice_calls.call_for(game, player)
    return JsonResponse({"call": call and {"link": call.link, "host": call.host}})
