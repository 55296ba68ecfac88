"""The games, and how to play them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.catalog import GAMES, LIMIT_NAMES, MIXES, find_game_and_limit, full_name
from engine.variants import Game
from tables.shared.games import mix_name

HAND_RANKS = {
    "Straight flush": "9h 8h 7h 6h 5h",
    "Four of a kind": "Qs Qh Qc Qd",
    "Full house": "Ts Th Tc 4d 4s",
    "Flush": "Ac Jc 8c 6c 2c",
    "Straight": "8d 7s 6h 5c 4d",
    "Three of a kind": "7s 7h 7c",
    "Two pair": "Js Jd 5c 5h",
    "Pair": "As Ah",
    "High card": "Kd",
}


def families() -> dict[str, list[Game]]:
    grouped: dict[str, list[Game]] = {}
    for game in GAMES.values():
        grouped.setdefault(_family(game), []).append(game)
    return grouped


def _family(game: Game) -> str:
    if game.board_size:
        return "Hold'em" if game.cards_held == 2 else "Omaha"
    return "Draw" if game.has_draws else "Stud"


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "count": len(GAMES),
        "families": {name: [(game, LIMIT_NAMES[game.limit]) for game in games] for name, games in families().items()},
        "mixes": {mix_name(key): [full_name(*find_game_and_limit(spec)) for spec in mix] for key, mix in MIXES.items()},
        "hand_ranks": HAND_RANKS,
    }
    return render(request, "reference/rules.html", context)
