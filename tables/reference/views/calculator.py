"""The odds calculator. The whole question is in the address, so an answer can be shared."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from engine.amounts import format_number
from engine.catalog import GAMES, find_game
from engine.equity import Equity
from engine.errors import Illegal, Malformed
from engine.variants import MAX_SEATS
from tables.reference.odds import Question, odds
from tables.shared import throttles
from tables.shared.games import families
from tables.shared.links import shareable
from tables.shared.requests import address_of

MAX_HANDS = MAX_SEATS
MAX_TEXT = 1000


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    question = _read(request.GET)
    hands = question["hands"][:MAX_HANDS]
    context: dict[str, Any] = {
        "question": question,
        "hands": hands + [""] * (2 - len(hands)),
        "families": families(),
        "max_text": MAX_TEXT,
        "page": {"max_hands": MAX_HANDS, "games": _shapes()},
    }
    status = 200
    try:
        find_game(question["game"])
        if hands:
            throttles.CALCULATIONS.spend(address_of(request))
            context |= _answer(question) | {"link": shareable(request, request.get_full_path())}
    except Malformed as refusal:
        context["error"], status = refusal.message, 400
    except Illegal as refusal:
        context["error"], status = refusal.message, 422 if refusal.code == "too_slow" else 429
    return render(request, "reference/odds.html", context, status=status)


def _read(query: QueryDict) -> Question:
    return Question(
        game=query.get("game", "").strip().lower()[:40] or "holdem",
        hands=[hand.strip() for hand in query.getlist("hand")],
        board=query.get("board", "").strip(),
        dead=query.get("dead", "").strip(),
    )


def _answer(question: Question) -> dict[str, Any]:
    if len(question["hands"]) > MAX_HANDS:
        raise Malformed("wrong_hand_count", _("The calculator takes at most %(most)s hands.") % {"most": MAX_HANDS})
    if max(map(len, [*question["hands"], question["board"], question["dead"]])) > MAX_TEXT:
        message = _("Each field takes at most %(most)s characters.") % {"most": format_number(MAX_TEXT)}
        raise Malformed("bad_text", message)
    hands = [hand or "random" for hand in question["hands"]]
    hands += ["random"] * (2 - len(hands))
    result = odds({**question, "hands": hands})
    return {"result": result, "rows": _rows(hands, result), "margin": 100 * max(result.standard_error)}


def _rows(hands: list[str], result: Equity) -> list[dict[str, Any]]:
    return [
        {"hand": hand, "equity": 100 * equity, "win": 100 * win, "tie": 100 * tie, "best": equity == max(result.equity)}
        for hand, equity, win, tie in zip(hands, result.equity, result.win, result.tie, strict=True)
    ]


def _shapes() -> dict[str, dict[str, Any]]:
    """What the card picker needs to know of each game."""
    return {
        game.key: {
            "hand": max(game.held_on),
            "board": game.board_size,
            "ranges": game.cards_held == 2,
            "pack": " ".join(game.pack),
        }
        for game in GAMES.values()
    }
