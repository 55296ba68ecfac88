"""The page that asks "Is that you?", and the notices that hosts and a place's holder see on a game's pages."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import Illegal, PokerError
from tables.access.ledgers import hosts_of, may_know_link
from tables.access.tables import access_table
from tables.accounts.forms import NameForm, form_page
from tables.accounts.queries.places import Place, place_called
from tables.accounts.views.identity import become_guest
from tables.claims import actions
from tables.claims.queries import Game, awaits_seat, claim_refusal, claims_of, game_of, lost_place, open_claims, seat_of
from tables.ledger.queries.merges import merges_of
from tables.models import Claim, NightId, Player, Table
from tables.shared import throttles
from tables.shared.requests import address_of, logged_in, viewer, with_status


def by_table_link(key: str, player: Player | None) -> Game:
    table = access_table(key, player)
    return table.tournament or table


@never_cache
@form_page
def is_that_you(request: HttpRequest, find: Callable[[str, Player | None], Game], key: str) -> HttpResponse:
    """With a `name`, asks whether the visitor is that player. Without one, shows how their request stands."""
    player, given = viewer(request), request.POST or request.GET
    game = find(key, player)
    form = NameForm(given if "name" in given else None)
    context: dict[str, Any] = {"game": game, "night": NightId.of(game), "form": form}
    if not form.is_valid():
        claim = claims_of(NightId.of(game)).filter(claimant=player).last() if player and not form.is_bound else None
        return _progress(request, game, claim, context) if claim else render(request, "claims/who.html", context)
    name = form.cleaned_data["name"]
    if (place := place_called(game, name)) is None:
        form.add_error("name", _("Nobody in this game has that name."))
        return render(request, "claims/who.html", context)
    if place.holder == player:
        return redirect(game)
    failure = None
    if request.method == "POST":
        try:
            return _reply(request, game, place, name)
        except Illegal as refusal:
            failure = refusal
    context |= {"place": place, "name": name, "refusal": claim_refusal(game, place, player), "failure": failure}
    return with_status(render(request, "claims/is_that_you.html", context), failure)


def _reply(request: HttpRequest, game: Game, place: Place, name: str) -> HttpResponse:
    player = viewer(request)
    if request.POST.get("answer") != "yes":
        if player is None:
            become_guest(request, name, game)
        return redirect(game)
    if refusal := claim_refusal(game, place, player):
        raise refusal
    throttles.CLAIMS_NEARBY.spend(address_of(request))
    actions.ask(game, place, player or become_guest(request, place.name, game, explains_name=False))
    return redirect(request.path)


def _progress(request: HttpRequest, game: Game, claim: Claim, context: dict[str, Any]) -> HttpResponse:
    is_open, is_agreed = open_claims(claim.night).filter(pk=claim.pk).exists(), awaits_seat(game, claim)
    is_granted = claim.status in (Claim.Status.CONFIRMED, Claim.Status.GRANTED) and not is_agreed
    context |= {
        "claim": claim,
        "name": merges_of(claim.night).name_of(claim.holder),
        "stage": "granted" if is_granted else "agreed" if is_agreed else "open" if is_open else claim.status,
        "onward": game.get_absolute_url() if isinstance(game, Table) else reverse("tournament_seat", args=[game.key]),
        "minutes": actions.CLAIM_MINUTES,
    }
    return render(request, "claims/progress.html", context)


@never_cache
@require_safe
def notices(request: HttpRequest, night_id: NightId) -> HttpResponse:
    """It is empty for anyone whom no request concerns, and for a game that does not exist."""
    return render(request, "claims/notices.html", notices_context(game_of(night_id), viewer(request)))


def notices_context(game: Game | None, player: Player | None) -> dict[str, Any]:
    if game is None or player is None or game.kind != game.Kind.HOME:
        return {}
    night, hosts = NightId.of(game), hosts_of(game)
    merges, is_host = merges_of(night), player.pk in hosts
    requests = [
        {
            "id": claim.pk,
            "claimant": claim.claimant.username,
            "name": merges.name_of(claim.holder),
            "seat": seat_of(game, claim.holder),
            "is_own_place": claim.holder == player,
            "holder_hosts": claim.holder_id in hosts,
        }
        for claim in open_claims(night).exclude(claimant=player)
        if is_host or claim.holder == player
    ]
    context = {"night": night, "is_host": is_host, "claim": requests and requests[0], "more": len(requests) - 1}
    if lost_place(merges, player) and may_know_link(game, player):
        route = "table_claim" if isinstance(game, Table) else "tournament_claim"
        context["ask_back"] = reverse(route, args=[game.key], query={"name": player.username})
    return context


@require_POST
@login_required
def answer(request: HttpRequest, night_id: NightId, claim_id: int, confirms: bool) -> HttpResponse:
    try:
        actions.answer(night_id, claim_id, logged_in(request), confirms=confirms)
    except PokerError as refusal:
        status = 403 if refusal.code == "not_host" else 400
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
    return HttpResponse(status=204)
