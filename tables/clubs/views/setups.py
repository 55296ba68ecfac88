"""Saved set-ups, and opening a game from one."""

import re
import secrets
from collections.abc import Mapping

from django.forms import Field
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from engine.amounts import format_chips
from engine.errors import Illegal, PokerError
from engine.table import Settings
from tables.access.clubs import access_club_night, access_setup, hosts_club
from tables.accounts.views.identity import become_host
from tables.clubs.actions import setups as actions
from tables.clubs.forms.setups import TableSetupForm, TournamentSetupForm
from tables.clubs.views.pages import club_view, render_club
from tables.home_games.views.new_table import USUAL_BLINDS
from tables.models import ClubSetup, Member
from tables.shared.fields import AmountField, CountField
from tables.shared.games import games_title
from tables.tournaments.views.new_tournament import speeds_of


@club_view("GET", only=hosts_club)
def setups(request: HttpRequest, me: Member) -> HttpResponse:
    rows = [(setup, _summary(setup)) for setup in me.club.setups.order_by("name")]
    return render_club(request, me, "clubs/setups.html", {"setups": rows, "once": secrets.token_hex(16)})


@club_view("GET", "POST", only=hosts_club)
def edit(request: HttpRequest, me: Member, kind: str = "", setup_id: int | None = None) -> HttpResponse:
    """Makes a new set-up of this kind, or changes a saved one."""
    setup = None if setup_id is None else access_setup(me, setup_id)
    is_table = (setup.kind if setup else kind) == ClubSetup.Kind.TABLE
    new_form: type[TableSetupForm | TournamentSetupForm] = TableSetupForm if is_table else TournamentSetupForm
    data = request.POST if request.method == "POST" else _as_posted(setup, new_form(None, me.name).fields)
    form = new_form(data, me.name)
    form.initial["setup_name"] = setup.name if setup else ""
    if request.method == "POST" and form.is_valid():
        answers = {name: typed for name, typed in request.POST.lists() if name in form.fields}
        try:
            actions.save_setup(me, form.cleaned_data["setup_name"], form.rules, _storable(answers), setup)
            return redirect("club_setups", me.club.key)
        except PokerError as refusal:
            form.add_error("setup_name", refusal.message)
    if isinstance(form, TableSetupForm):
        return render_club(
            request, me, "clubs/table_setup.html", {"form": form, "setup": setup, "usual_blinds": USUAL_BLINDS}
        )
    return render_club(
        request, me, "clubs/tournament_setup.html", {"form": form, "setup": setup, "speeds": speeds_of(form)}
    )


@club_view("POST", only=hosts_club, back="club_setups")
def delete(request: HttpRequest, me: Member, setup_id: int) -> HttpResponse:
    actions.delete_setup(me, setup_id)
    return redirect("club_setups", me.club.key)


@club_view("POST", only=hosts_club, back="club_setups")
def open_game(request: HttpRequest, me: Member, setup_id: int) -> HttpResponse:
    """A form that is sent twice leads to the game that it opened the first time."""
    setup, once = access_setup(me, setup_id), request.POST.get("once", "")
    become_host(request, "")
    source_key = f"set-up {setup.pk} {once}" if once.isalnum() and len(once) <= 32 else ""
    try:
        return redirect(actions.open_game(me, setup, source_key=source_key))
    except Illegal as refusal:
        if refusal.code != "already_added":
            raise
        return redirect(access_club_night(me, int(str(refusal.context["night"]))))


def _as_posted(setup: ClubSetup | None, fields: Mapping[str, Field]) -> QueryDict | None:
    """Amounts lose their marks for thousands, because they may have been typed in another language."""
    if setup is None or not setup.answers:
        return None
    data = QueryDict(mutable=True)
    for name, typed in setup.answers.items():
        is_amount = isinstance(fields.get(name), AmountField | CountField)
        data.setlist(name, [re.sub(r"[.,](?=[0-9]{3})", "", text) for text in typed] if is_amount else typed)
    return data


def _storable(answers: dict[str, list[str]]) -> dict[str, list[str]]:
    """A field reads only its last value, so an earlier one may hold a null character, which Postgres refuses."""
    return {name: [text.replace("\0", "") for text in typed] for name, typed in answers.items()}


def _summary(setup: ClubSetup) -> list[str]:
    rules = setup.rules
    is_choice = isinstance(rules, Settings) and rules.dealers_choice
    stakes = (rules.small_blind, rules.big_blind) if isinstance(rules, Settings) else (rules.entry_price,)
    price = "/".join(format_chips(chips, rules.decimals) for chips in stakes)
    return [setup.get_kind_display(), games_title(rules.games, dealers_choice=is_choice), price]
