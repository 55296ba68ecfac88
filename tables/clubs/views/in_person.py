"""Opening a night in person, its page, and what its hosts send from that page."""

from typing import Any, TypeVar

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.errors import Malformed, PokerError
from engine.tournament import Format
from engine.tournament.deals import METHODS
from tables.access.clubs import access_in_person_game, hosts_club
from tables.clubs.actions import in_person as actions
from tables.clubs.amounts import field_text
from tables.clubs.forms.in_person import (
    CommandForm,
    DealForm,
    FinishingForm,
    InPersonTournamentForm,
    OpeningForm,
    UndoForm,
)
from tables.clubs.in_person.commands import Command
from tables.clubs.in_person.directing import require_deal_possible
from tables.clubs.queries.in_person import tournament_of
from tables.clubs.queries.members import member_names
from tables.clubs.views.in_person_page import page_context
from tables.clubs.views.pages import club_view, render_club
from tables.models import ClubSetup, InPersonGame, Member
from tables.tournaments.views.new_tournament import speeds_of

Form = TypeVar("Form", bound=forms.Form)


@club_view("GET", "POST", only=hosts_club, back="club_open_in_person")
def open_night(request: HttpRequest, me: Member) -> HttpResponse:
    setups = me.club.setups.filter(kind=ClubSetup.Kind.TOURNAMENT).order_by("name")
    last = InPersonGame.objects.filter(night__club=me.club, usual_buy_in__gt=0).order_by("pk").last()
    initial = {"buy_in": last and field_text(last.usual_buy_in)}
    form = OpeningForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render_club(request, me, "clubs/in_person/open.html", {"form": form, "setups": setups})
    chosen = form.cleaned_data
    rules, name = chosen["buy_in"], chosen["night_name"]
    if chosen["setup"] is not None:
        setup = setups.filter(pk=chosen["setup"]).first()
        if setup is None:
            raise Malformed("no_such_setup", _("That set-up has been deleted."))
        rules, name = setup.rules, setup.name
    return _open(me, rules, name, chosen["once"])


@club_view("GET", "POST", only=hosts_club, back="club_open_in_person")
def open_tournament(request: HttpRequest, me: Member) -> HttpResponse:
    form = InPersonTournamentForm(request.POST if request.method == "POST" else None, me.name)
    if form.is_valid():
        return _open(me, form.rules, form.cleaned_data["title"], form.cleaned_data["once"])
    return render_club(request, me, "clubs/in_person/new_tournament.html", {"form": form, "speeds": speeds_of(form)})


@club_view("GET")
def page(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    game = access_in_person_game(me, night_id)
    if game.night.is_final:
        return redirect(game.night)
    template = "clubs/in_person/tournament.html" if game.night.is_tournament else "clubs/in_person/cash.html"
    return render_club(request, me, template, page_context(request, me, game))


@club_view("POST", only=hosts_club)
def act(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    access_in_person_game(me, night_id)
    try:
        match request.POST.get("act"):
            case "undo":
                actions.undo_step(me, night_id, _checked(UndoForm(request.POST)).cleaned_data["step"])
            case "finish":
                actions.finish(me, night_id, **_checked(FinishingForm(request.POST)).cleaned_data)
            case _:
                actions.record_step(me, night_id, _checked(CommandForm(request.POST)).command)
    except PokerError as refusal:
        status = 400 if isinstance(refusal, Malformed) else 409
        return JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
    return JsonResponse({})


@club_view("GET", "POST", only=hosts_club)
def deal(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    """Shows what each method would give for the typed stacks, and records the one that the players agree on."""
    game = access_in_person_game(me, night_id)
    if not game.night.is_tournament:
        raise Http404(_("Only a tournament can end with a deal."))
    state, names = tournament_of(game), member_names(me.club)
    try:
        require_deal_possible(state)
    except PokerError:
        return redirect(game)
    sent = request.POST.copy() if request.method == "POST" else None
    method = sent.get("method") if sent else None
    if sent is not None and not method:
        sent["seen"] = str(game.version)  # The figures are about to be worked out afresh.
    form = DealForm(sent, state, names, game.version)
    context: dict[str, Any] = {"game": game, "form": form, "chips": state.chips_in_play}
    context |= {"stacks": form.column("stack"), "shares": form.column("share")}
    context["left"] = state.cents(sum(state.prizes[: len(state.remaining)]))
    if form.is_valid():
        by_method = {name: divide(form.stacks, state.prizes) for name, divide in METHODS.items()}
        if method:
            try:
                agreed = by_method.get(method) or form.own_shares()
                shares = tuple(zip(state.remaining, form.stacks, agreed, strict=True))
                command = Command("deal", form.cleaned_data["once"], form.cleaned_data["seen"], shares=shares)
                actions.record_step(me, night_id, command)
                return redirect(game)
            except PokerError as refusal:
                form.add_error(None, refusal.message)
        columns = ([state.cents(share) for share in by_method[name]] for name in ("icm", "chips"))
        context["figures"] = list(zip((names[member] for member in state.remaining), *columns, strict=True))
        context["counted"] = sum(form.stacks)
    return render_club(request, me, "clubs/in_person/deal.html", context)


def _open(me: Member, rules: Format | int, name: str, once: str) -> HttpResponse:
    return redirect(actions.open_in_person(me, rules, name, f"in person {once}").in_person)


def _checked(form: Form) -> Form:
    if not form.is_valid():
        raise Malformed("bad_field", str(next(iter(form.errors.values()))[0]))
    return form
