"""The form that opens a tournament, and that edits it until it starts."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.errors import Malformed, PokerError
from engine.tournament import Format, Level
from engine.tournament.format import MAX_ENTRANTS, MAX_STACK
from engine.tournament.levels import estimated_seconds
from engine.tournament.pasting import read_structure, write_structure
from tables.access.tournaments import access_hosted_tournament
from tables.accounts.views.hosts_only import hosts_only
from tables.accounts.views.identity import become_host
from tables.accounts.views.members_only import guests_welcome
from tables.models import Player, Tournament
from tables.shared.requests import logged_in, viewer, with_status
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Edit, Register
from tables.tournaments.forms import CUSTOM, StackField, TournamentForm
from tables.tournaments.queries.structures import offered_structures
from tables.tournaments.wording import roughly, span


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@guests_welcome
@hosts_only
def new_tournament(request: HttpRequest) -> HttpResponse:
    host, refused = viewer(request), None
    form = TournamentForm(request.POST if request.method == "POST" else None, host.username if host else None)
    if form.is_valid():
        try:
            tournament = _open(request, become_host(request, form.cleaned_data.get("name", "")), form)
        except PokerError as refusal:
            form.add_error(None, refusal.message)
            refused = refusal
        else:
            return redirect(f"{tournament.get_absolute_url()}#invite")
    return with_status(_form_page(request, form), refused)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit_tournament(request: HttpRequest, key: str) -> HttpResponse:
    tournament, host = access_hosted_tournament(key, viewer(request)), logged_in(request)
    if tournament.status != Tournament.Status.REGISTERING:
        messages.error(request, _("A tournament cannot be edited once it has started."))
        return redirect(tournament)
    form = TournamentForm(request.POST if request.method == "POST" else None, host.username, tournament)
    if form.is_valid():
        try:
            _edit(request, host, tournament, form)
        except PokerError as refusal:
            form.refuse(refusal)
        else:
            return redirect(tournament)
    return _form_page(request, form)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Estimates how long each structure would take with this many entrants, and checks the host's own levels."""
    players, stack = _count(request, "players", MAX_ENTRANTS), _count(request, "starting_stack", MAX_STACK)

    def estimate(levels: tuple[Level, ...], usual_stack: int) -> str:
        return roughly(estimated_seconds(levels, max(players, 2) * (stack or usual_stack)))

    estimates = {key: estimate(offer.levels, offer.starting_stack) for key, offer in offered_structures().items()}
    own: dict[str, Any]
    try:
        levels, notes, big_blind_ante = read_structure(request.POST.get("levels", ""))
    except Malformed as refusal:
        own = {"problem": {"message": refusal.message, **refusal.context}}
    else:
        estimates[CUSTOM] = estimate(levels, Format.starting_stack)
        own = {"rows": write_structure(levels), "notes": notes, "big_blind_ante": big_blind_ante}
    return JsonResponse({"estimates": estimates, **own})


def speeds_of(form: TournamentForm) -> list[tuple[str, str, str]]:
    # Translators: How long each level lasts, as in "6 min levels". Room is tight.
    pace = _("%(length)s levels")
    return [(key, offer.name, pace % {"length": span(offer.levels[0].seconds)}) for key, offer in form.offers.items()]


def _form_page(request: HttpRequest, form: TournamentForm) -> HttpResponse:
    return render(
        request, "tournaments/new.html", {"form": form, "speeds": speeds_of(form), "tournament": form.editing}
    )


def _edit(request: HttpRequest, host: Player, tournament: Tournament, form: TournamentForm) -> None:
    """A higher price withdraws everyone. The host who chose it has agreed to it, and is entered again."""
    chosen, own_entry = form.cleaned_data, tournament.entries.filter(player=host)
    was_entered = own_entry.exists()
    where = {option: chosen[option] for option in ("kind", "is_public", "starts_at")}
    perform_in_tournament(tournament.pk, Edit(host, chosen["title"] or tournament.name, form.rules, **where))
    if was_entered and not own_entry.exists():
        _enter_host(request, host, tournament)


def _enter_host(request: HttpRequest, host: Player, tournament: Tournament) -> None:
    try:
        perform_in_tournament(tournament.pk, Register(host))
    except PokerError as refusal:
        messages.error(request, _("The tournament is open, but you are not in it. %(why)s") % {"why": refusal.message})


def _open(request: HttpRequest, host: Player, form: TournamentForm) -> Tournament:
    tournament = form.open_for(host)
    if form.cleaned_data["plays"]:
        _enter_host(request, host, tournament)
    return tournament


def _count(request: HttpRequest, name: str, most: int) -> int:
    """Reads a number, and returns 0 for text that is not one yet, since the host may still be typing."""
    try:
        return min(int(StackField(name).clean(request.POST.get(name)) or 0), most)
    except ValidationError:
        return 0
