"""A player's results and style, over the hands that the visitor may see."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.amounts import format_chips
from engine.catalog import find_game_and_limit, full_name
from tables.access.hands import visible_hands
from tables.histories.queries.statistics import Point, Results, StakeWinnings, Statistics, curve, results, summarise
from tables.histories.views.graph import graph
from tables.histories.wording import signed_blinds, signed_chips
from tables.models import Player
from tables.shared.requests import viewer

MILESTONES = 10


@never_cache
@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows a player's profile. A filter that matches none of their hands is ignored."""
    player = get_object_or_404(Player, pk=pk)
    is_mine = player == viewer(request)
    rows = results(player, None if is_mine else visible_hands(viewer(request)))
    played = rows.games()
    context: dict[str, Any] = {"player": player, "is_mine": is_mine}
    if not played and not is_mine:
        raise Http404("There is no such player.")  # Otherwise anyone could list all the players' names by trying ids.
    if played:
        kinds = {in_tournaments for _, in_tournaments in played}
        tournaments = "tournaments" in request.GET if len(kinds) > 1 else True in kinds
        games = {game: full_name(*find_game_and_limit(game)) for game, kind in sorted(played) if kind == tournaments}
        game = request.GET.get("game", "")
        context |= {"has_both": len(kinds) > 1, "tournaments": tournaments, "games": games, "game": game}
        context |= _figures(rows.narrowed([game] if game in games else games, tournaments=tournaments), tournaments)
    return render(request, "histories/profile.html", context)


def _figures(rows: Results, tournaments: bool) -> dict[str, Any]:
    figures, points = summarise(rows), curve(rows)
    won = figures["tournaments"] if tournaments else figures["cash"]
    return {
        "figures": figures,
        "won": signed_blinds(won["big_blinds"]),
        "rate": signed_blinds(won["bb_per_100"] or 0),
        "adjusted": signed_blinds(won["adjusted_big_blinds"]),
        "adjusted_rate": signed_blinds(won["adjusted_bb_per_100"] or 0),
        "graph": graph(points),
        "milestones": [(at.hands, signed_blinds(at.actual), signed_blinds(at.adjusted)) for at in _milestones(points)],
        "habits": _habits(figures),
        "stakes": [_stake(stake) for stake in figures["stakes"]],
    }


def _milestones(points: list[Point]) -> list[Point]:
    """Summarises the graph in a few figures, for screen readers."""
    return points[: 0 : -max(len(points) // MILESTONES, 1)][::-1]


def _habits(figures: Statistics) -> list[dict[str, Any]]:
    habits = (
        ("VPIP", "Put chips in by choice in the first round", figures["vpip"]),
        ("PFR", "Raised in the first round", figures["pfr"]),
        ("3-bet", "Re-raised a single raise in the first round", figures["three_bet"]),
        ("Aggression", "Bet or raised in later rounds, against calls and folds", figures["aggression"]),
        ("Went to showdown", "Of the hands that saw the flop, or its like", figures["went_to_showdown"]),
        ("Won at showdown", "Took any part of a pot", figures["won_at_showdown"]),
    )
    return [{"name": name, "meaning": meaning, **frequency} for name, meaning, frequency in habits]


def _stake(stake: StakeWinnings) -> dict[str, Any]:
    decimals = stake["decimals"]
    return {
        "where": "House tables" if stake["kind"] == "house" else "Home games",
        "big_blind": format_chips(stake["big_blind"], decimals),
        "hands": stake["hands"],
        "net": signed_chips(stake["net"], decimals),
        "adjusted": signed_chips(stake["adjusted_net"], decimals),
        "rate": signed_blinds(stake["bb_per_100"] or 0),
    }
