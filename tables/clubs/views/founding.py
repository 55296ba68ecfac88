"""Founding a club, from nothing or from a game that has ended, and joining one by its link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from engine.errors import PokerError
from tables.access.clubs import access_club, access_club_by_join_key, hosts_club, memberships
from tables.access.ledgers import access_ledger
from tables.access.site import Registration, guest_refusal, site_rules
from tables.accounts.forms import NameForm
from tables.accounts.views.hosts_only import hosts_only
from tables.accounts.views.identity import become_guest, become_host
from tables.accounts.views.members_only import guests_welcome
from tables.clubs.actions import clubs, membership, online
from tables.clubs.forms.clubs import FoundingForm, KeepingForm
from tables.clubs.queries.online import keeping_refusal
from tables.ledger.queries.settlement import settlement_of
from tables.models import NightId
from tables.shared.requests import logged_in, viewer, with_status

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def my_clubs(request: HttpRequest) -> HttpResponse:
    return render(request, "clubs/my_clubs.html", {"memberships": memberships(viewer(request)).order_by("club__name")})


@form_page
@never_cache
@guests_welcome
@hosts_only
def found(request: HttpRequest) -> HttpResponse:
    form = FoundingForm(request.POST if request.method == "POST" else None, asks_name=viewer(request) is None)
    refused = None
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            player = become_host(request, chosen.get("name", ""))
            return redirect(clubs.found_club_once(player, chosen["club_name"], chosen["time_zone"]).club)
        except PokerError as refusal:
            form.add_error(None, refusal.message)
            refused = refusal
    return with_status(render(request, "clubs/found.html", {"form": form}), refused)


@form_page
@never_cache
def join(request: HttpRequest, join_key: str) -> HttpResponse:
    club, player, refused = access_club_by_join_key(join_key), viewer(request), None
    if memberships(player).filter(club=club).exists():
        return redirect(club)
    if player is None and (closed := guest_refusal(rules := site_rules(), club)):
        context = {"reason": closed.message, "can_sign_up": rules.registration != Registration.CLOSED}
        return render(request, "accounts/closed.html", context, status=403)
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (player or form.is_valid()):
        name = "" if player else form.cleaned_data["name"]
        try:
            membership.join(club, player or become_guest(request, name, club), name)
            return redirect(club)
        except PokerError as refusal:
            messages.error(request, refusal.message)
            refused = refusal
    return with_status(render(request, "clubs/join.html", {"form": form, "club_name": club.name}), refused)


@form_page
@never_cache
def keep(request: HttpRequest, night_id: NightId) -> HttpResponse:
    """The page behind "Keep this group". It makes a club from a game, or adds the game to one of the host's clubs."""
    access_ledger(night_id, viewer(request))
    player, settlement = logged_in(request), settlement_of(night_id)
    if refusal := keeping_refusal(settlement, player):
        messages.error(request, refusal.message)
        return redirect("ledger", night_id)
    game, existing = settlement.night(night_id), request.POST.get("club")
    data = request.POST if request.method == "POST" and not existing else None
    form = KeepingForm(data, initial={"club_name": game.name, "lets_players_in": True})
    try:
        if existing:
            me = access_club(existing, player)
            online.add_to_club(me, night_id)
            messages.success(request, _("The game is now one of this club's nights."))
            return redirect(me.club)
        if form.is_valid():
            name, zone, lets_in = (form.cleaned_data[field] for field in ("club_name", "time_zone", "lets_players_in"))
            return redirect(online.keep_as_new_club(player, night_id, name, zone, lets_players_in=lets_in).club)
    except PokerError as refused:
        messages.error(request, refused.message)
    hosted = [me.club for me in memberships(player).order_by("club__name") if hosts_club(me)]
    context = {"form": form, "hosted": hosted, "night_id": night_id, "games": len(settlement.nights)}
    return render(request, "clubs/keep.html", context)
