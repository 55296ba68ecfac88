"""The list of seasons, and what a host does to one."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from engine.errors import PokerError
from tables.access.clubs import access_season, hosts_club
from tables.clubs.actions import seasons as actions
from tables.clubs.forms.seasons import ScoringForm, SeasonForm, as_initial
from tables.clubs.queries.seasons import all_seasons, with_winners
from tables.clubs.scoring import EXAMPLE, Columns, scores
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.models import Member


@club_view("GET")
def seasons(request: HttpRequest, me: Member) -> HttpResponse:
    page, year = page_of(request, all_seasons(me.club)), str(me.club.today().year)
    has_year = me.club.seasons.filter(name_key=year).exists()
    context = {"page": page, "rows": with_winners(me.club, page), "year": year, "has_year": has_year}
    return render_club(request, me, "clubs/seasons/list.html", context)


@club_view("POST", only=hosts_club, back="club_seasons")
def start_this_year(request: HttpRequest, me: Member) -> HttpResponse:
    return redirect(actions.start_this_year(me))


@club_view("GET", "POST", only=hosts_club, back="club_seasons")
def edit(request: HttpRequest, me: Member, season_id: int | None = None) -> HttpResponse:
    """Starts a season, or changes one."""
    season, today = None if season_id is None else access_season(me, season_id), me.club.today()
    initial = as_initial(season) if season else {"first_date": today, "last_date": date(today.year, 12, 31)}
    form = SeasonForm(request.POST if request.method == "POST" else None, initial)
    if form.is_valid():
        try:
            return redirect(actions.save_season(me, form.cleaned_data["season_name"], form.rules, season_id))
        except PokerError as refusal:
            form.add_error(None, refusal.message)
    from tables.clubs import formulas  # It loads NumPy.

    context = {"form": form, "season": season, "longest": formulas.MAX_LENGTH}
    return render_club(request, me, "clubs/seasons/form.html", context)


@club_view("GET", only=hosts_club)
def example(request: HttpRequest, me: Member) -> HttpResponse:
    """The part of the form that scores an example night by what has been typed so far."""
    form = ScoringForm(request.GET)
    formula = form.cleaned_data["formula"] if form.is_valid() else ""
    rows = list(zip(EXAMPLE, scores(formula, Columns.of(EXAMPLE)), strict=True))
    context = {"form": form, "formula": formula, "rows": rows, "has_gaps": any(points is None for _, points in rows)}
    return render(request, "clubs/seasons/example.html", context)


@club_view("POST", only=hosts_club, back="club_seasons")
def end(request: HttpRequest, me: Member, season_id: int) -> HttpResponse:
    season = access_season(me, season_id)
    actions.end_season(me, season.pk)
    return redirect(season)


@club_view("POST", only=hosts_club, back="club_seasons")
def reopen(request: HttpRequest, me: Member, season_id: int) -> HttpResponse:
    season = access_season(me, season_id)
    actions.reopen_season(me, season.pk)
    return redirect(season)


@club_view("POST", only=hosts_club, back="club_seasons")
def delete(request: HttpRequest, me: Member, season_id: int) -> HttpResponse:
    actions.delete_season(me, season_id)
    return redirect("club_seasons", me.club.key)
