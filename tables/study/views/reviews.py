"""The review of a session, and a player's leaks. Opening either page is how a player asks for hands to be reviewed."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.catalog import find_game_and_limit, full_name
from tables.models import Player, Result
from tables.shared.requests import logged_in
from tables.study.actions.reviews import ask_for_reviews
from tables.study.explanations import explain_leak, explain_mistake
from tables.study.queries.reviews import Reviews, leaks_in, reviews_of
from tables.study.queries.sessions import session_around

# Someone who is still playing always has a new hand or two, and the page does not wait for those.
FEW_HANDS = 10
# The benchmark finds most leaks within this many hands.
ENOUGH_HANDS = 1_000


@never_cache
@require_safe
@login_required
def session_review(request: HttpRequest, hand_id: int) -> HttpResponse:
    player = logged_in(request)
    if (session := session_around(player, hand_id)) is None:
        raise Http404(_("You have no session with that hand."))
    reviews, progress = _ask(player, session.results)
    context = {
        "session": session,
        "hand_id": hand_id,
        "decisions": sum(judged["decisions"] for judged in reviews.done.values()),
        "mistakes": [explain_mistake(mistake) for mistake in reviews.costliest()],
    }
    return render(request, "study/session_review.html", context | progress)


@never_cache
@require_safe
@login_required
def leaks(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    reviews, progress = _ask(player, Result.objects.filter(player=player))
    games = [
        {
            "name": full_name(*find_game_and_limit(game)),
            "hands": len(hands),
            "is_enough": len(hands) >= ENOUGH_HANDS,
            "leaks": [explain_leak(leak) for leak in leaks_in(hands)],
        }
        for game, hands in reviews.by_game().items()
    ]
    return render(request, "study/leaks.html", {"games": games} | progress)


def _ask(player: Player, results: QuerySet[Result]) -> tuple[Reviews, dict[str, Any]]:
    """Queues the hands that have no review yet. Returns those that have, and what the page says of its progress."""
    reviews = reviews_of(player, results)
    done, waiting = len(reviews.done), reviews.waiting + ask_for_reviews(player, reviews.unasked)
    is_waiting = waiting > min(FEW_HANDS, done)
    return reviews, {"done": done, "waiting": waiting, "total": done + waiting, "is_waiting": is_waiting}
