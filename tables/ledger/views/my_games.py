"""A player's home games, from which a host picks nights to settle together."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import Illegal, PokerError
from tables.access.ledgers import nights_of
from tables.ledger.actions import settling
from tables.ledger.queries.settlement import Settlement, settlements
from tables.ledger.views.context import heading
from tables.ledger.views.statements import Amount, settled_as
from tables.models import NightId, Player
from tables.shared.requests import viewer

GAMES_A_PAGE = 50


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    if player is None:
        return render(request, "ledger/my_games.html")
    page = Paginator(nights_of(player), GAMES_A_PAGE).get_page(request.GET.get("page"))
    settled = settlements(page)
    games = [_game(settled[night_id], night_id, player) for night_id in page]
    context = {"games": games, "pages": page, "may_combine": sum(game["is_host"] for game in games) > 1}
    return render(request, "ledger/my_games.html", context)


@require_POST
def combine(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    if player is None:
        return redirect("my_games")
    mine, chosen = {str(night_id): night_id for night_id in nights_of(player)}, request.POST.getlist("night")
    try:
        if not mine.keys() >= set(chosen):
            raise Illegal("not_yours", _("One of those is not among your games."))
        settling.combine([mine[name] for name in chosen], player)
    except PokerError as refusal:
        messages.error(request, refusal.message)
        return redirect("my_games")
    return redirect("ledger", mine[chosen[0]])


def _game(settlement: Settlement, night_id: NightId, player: Player) -> dict[str, Any]:
    night = settlement.night(night_id)
    line = next((line for line in night.lines if line.player == player.pk), None)
    return heading(night) | {
        "game_url": night.link_for(player) if night.is_open else None,
        "is_host": night.is_host(player),
        "net": None if night.is_undecided or line is None else Amount(line.net, night.decimals),
        "settled_as": line and settled_as(night, line),
        "balance": Amount(settlement.outstanding.get(player.pk, 0), settlement.decimals),
        "is_settled": not any(settlement.outstanding.values()),
        "is_in_club": settlement.is_in_club,
        "nights": len(settlement.nights),
    }
