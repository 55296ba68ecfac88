"""The games, and how to play them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.catalog import GAMES, LIMIT_NAMES, MIXES
from engine.wording import game_title
from tables.shared.games import MIX_NAMES, families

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


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "count": len(GAMES),
        "families": {name: [(game, LIMIT_NAMES[game.limit]) for game in games] for name, games in families().items()},
        "mixes": {MIX_NAMES[key]: [game_title(spec) for spec in mix] for key, mix in MIXES.items()},
        "hand_ranks": HAND_RANKS,
    }
    return render(request, "reference/rules.html", context)
