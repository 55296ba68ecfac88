"""The replayer. It shows a hand as the visitor saw it, or, through a shared link, as the sharer saw it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.errors import PokerError
from engine.history.frames import replay
from engine.history.known_cards import streets_of
from tables.access.hands import access_hand, access_share, visible_hands
from tables.histories.queries.hands import played
from tables.histories.queries.replays import steps_seen, street_equity
from tables.histories.views import formats
from tables.histories.wording import outline, signed_chips
from tables.models import Hand, Player
from tables.shared.links import reach, shareable
from tables.shared.requests import viewer


@never_cache
@require_safe
def own_replay(request: HttpRequest, pk: int) -> HttpResponse:
    player = viewer(request)
    hand = access_hand(pk, player)
    seen = played(hand, player)
    share = player and player.shares.filter(hand=hand).first()
    link = shareable(request, share.get_absolute_url()) if share else ""
    context = {
        "hand": outline(seen),
        "page": _page(hand, player),
        "was_dealt_in": seen.viewer is not None,
        "players": [
            {"id": dealt.id.isdecimal() and dealt.id, "name": dealt.name, "net": signed_chips(net, seen.decimals)}
            for dealt in seen.players.values()
            for net in [dealt.finishing_stack - dealt.starting_stack]
        ],
        "offers": formats.for_hand(seen),
        "is_bookmarked": bool(player and player.bookmarks.filter(hand=hand).exists()),
        "share": share,
        "link": link,
        "reach": reach(link),
    }
    return render(request, "histories/own_replay.html", context)


@never_cache
@require_safe
def shared_replay(request: HttpRequest, key: str) -> HttpResponse:
    """Shows a shared hand. The page does not name the table."""
    try:
        share = access_share(key)
    except Http404:
        return render(request, "histories/no_such_link.html", status=404)
    facts = outline(played(share.hand, share.player))
    hand = {name: facts[name] for name in ("title", "stakes", "at", "is_imported")}
    page = _page(share.hand, share.player) | {"is_onlooker": share.player != viewer(request)}
    return render(
        request, "histories/shared_replay.html", {"hand": hand, "page": page, "sharer": share.player.username}
    )


@require_safe
def by_number(request: HttpRequest, table: int, number: int) -> HttpResponse:
    """Finds a hand by its number at a table, because the table page does not know its id."""
    hand = get_object_or_404(visible_hands(viewer(request)), table__id=table, number=number)
    return redirect("replay", hand.pk)


@never_cache
@require_safe
def own_equity(request: HttpRequest, pk: int, street: int) -> HttpResponse:
    return _equity(access_hand(pk, viewer(request)), viewer(request), street)


@never_cache
@require_safe
def shared_equity(request: HttpRequest, key: str, street: int) -> HttpResponse:
    share = access_share(key)
    return _equity(share.hand, share.player, street)


def _page(hand: Hand, witness: Player | None) -> dict[str, Any]:
    steps = steps_seen(hand, witness)
    bots = {str(bot) for bot in hand.participants.filter(player__is_bot=True).values_list("player", flat=True)}
    streets = [
        {"name": street.name, "step": street.step, "hands": [{"seat": s, "cards": c} for s, c in street.hands.items()]}
        for street in streets_of(steps)
    ]
    witness_id = witness.person.id if witness else None
    return {**replay(steps, witness_id, decimals=hand.table.summary["decimals"], bots=bots), "streets": streets}


def _equity(hand: Hand, witness: Player | None, number: int) -> HttpResponse:
    streets = streets_of(steps_seen(hand, witness))
    if number >= len(streets) or not streets[number].hands:
        raise Http404(_("There is no equity for that street."))
    try:
        answer = street_equity(hand, streets[number])
    except PokerError as refusal:
        status = 503 if refusal.code in ("busy", "too_slow") else 422  # The page asks again after a 503.
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
    assumption = answer.assumption and _(answer.assumption)
    return JsonResponse({"equity": answer.equity, "exact": answer.exact, "assumption": assumption})
