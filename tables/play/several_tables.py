"""One page for all the tables where a player sits. Each is the usual table page, in a frame."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.queries.current_games import tables_seating
from tables.models import Player
from tables.shared.framing import holds_frames
from tables.shared.requests import logged_in

MOST_TABLES = 12


@never_cache
@require_safe
@login_required
@holds_frames
def page(request: HttpRequest) -> HttpResponse:
    mine = _seats(logged_in(request))
    if len(mine) < 2:
        return redirect(mine[0]["url"] if mine else "front")
    return render(request, "play/several_tables.html", {"seats": mine})


@never_cache
@require_safe
@login_required
def seats(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"seats": _seats(logged_in(request))})


def _seats(player: Player) -> list[dict[str, str]]:
    """A tournament keeps its `id` when the player is moved, because its table page follows them by itself."""
    tables = tables_seating(player).select_related("tournament").only("key", "name", "tournament__name")
    return [
        {
            "id": f"tournament {table.tournament_id}" if table.tournament else f"table {table.pk}",
            "name": (table.tournament or table).name,
            "url": table.get_absolute_url(),
        }
        for table in tables[:MOST_TABLES]
    ]
