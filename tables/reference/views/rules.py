"""The games, and how to play them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from engine.catalog import GAMES, MIXES
from engine.wording import game_title
from tables.shared.engine_names import local_name
from tables.shared.games import MIX_NAMES, families, how_to_play

HAND_RANKS = [
    (_("Straight flush"), "9h 8h 7h 6h 5h"),
    (_("Four of a kind"), "Qs Qh Qc Qd"),
    (_("Full house"), "Ts Th Tc 4d 4s"),
    (_("Flush"), "Ac Jc 8c 6c 2c"),
    (_("Straight"), "8d 7s 6h 5c 4d"),
    (_("Three of a kind"), "7s 7h 7c"),
    (_("Two pair"), "Js Jd 5c 5h"),
    (_("Pair"), "As Ah"),
    (_("High card"), "Kd"),
]


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "count": len(GAMES),
        "families": {family: [(game, how_to_play(game)) for game in games] for family, games in families().items()},
        "mixes": {MIX_NAMES[key]: [local_name(game_title(spec)) for spec in mix] for key, mix in MIXES.items()},
        "hand_ranks": HAND_RANKS,
    }
    return render(request, "reference/rules.html", context)
