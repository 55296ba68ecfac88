"""Making, listing and revoking links to hands."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import PokerError
from tables.access.hands import access_hand
from tables.histories.actions import shares
from tables.histories.queries.hands import filled_in, outlines
from tables.histories.wording import outline
from tables.models import Hand
from tables.shared.links import shareable
from tables.shared.requests import logged_in

LINKS_A_PAGE = 25


@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    player = logged_in(request)
    try:
        shares.share(access_hand(pk, player), player)
    except PokerError as refusal:
        messages.error(request, refusal.message)
        return redirect("my_links")
    return redirect(reverse("replay", args=[pk]) + "#share")


@require_POST
def revoke(request: HttpRequest, key: str) -> HttpResponse:
    if shares.revoke(key, logged_in(request)):
        messages.success(request, _("The link is revoked. It no longer opens for anyone."))
    else:
        messages.error(request, _("You have no such link. It may have been revoked already."))
    return redirect("my_links")


@never_cache
@require_safe
@login_required
def my_links(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    page = Paginator(player.shares.order_by("-pk"), LINKS_A_PAGE).get_page(request.GET.get("page"))
    shared = outlines(Hand.objects.filter(pk__in=[link.hand_id for link in page]))
    hands = {hand.id: outline(hand) for hand in filled_in(shared, player)}
    links = [
        {"key": link.key, "url": shareable(request, link.get_absolute_url()), "hand": hands[link.hand_id]}
        for link in page
    ]
    return render(request, "histories/my_links.html", {"links": links, "pages": page})
