"""The standings of a season or of all nights, and the nights behind a season's total."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.access.clubs import access_member, access_season
from tables.clubs.queries.members import merges_in
from tables.clubs.queries.season_standings import leaders, nights_behind, standings_in
from tables.clubs.queries.seasons import current_season, last_ended_season, with_winners
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.models import Member, Season

TOP_STANDINGS = 8


def standings_on_home(me: Member) -> dict[str, Any]:
    """The top of the current standings with the viewer's own row, and the winners of the season that ended last."""
    season, ended = current_season(me.club), last_ended_season(me.club)
    rows = standings_in(me.club, season)
    return {
        "season": season,
        "is_over": season and season.last_date < me.club.today(),
        "rows": rows[:TOP_STANDINGS] + [row for row in rows[TOP_STANDINGS:] if row.member == me.pk],
        "crowned": with_winners(me.club, [ended] if ended else []),
    }


@club_view("GET")
def current(request: HttpRequest, me: Member) -> HttpResponse:
    return _standings_page(request, me, current_season(me.club))


@club_view("GET")
def chosen(request: HttpRequest, me: Member, season_id: int | None = None) -> HttpResponse:
    return _standings_page(request, me, None if season_id is None else access_season(me, season_id))


@club_view("GET")
def total(request: HttpRequest, me: Member, season_id: int, member_id: int) -> HttpResponse:
    season, member = access_season(me, season_id), access_member(me, member_id)
    if member.merged_into_id:
        return redirect("club_season_total", me.club.key, season.pk, merges_in(me.club)[member.pk])
    scored = nights_behind(season, member)
    page = page_of(request, scored)
    nights = me.club.nights.in_bulk([row.result.night for row in page])
    context = {
        "season": season,
        "member": member,
        "page": page,
        "rows": [(nights[row.result.night], row) for row in page if row.result.night in nights],
        "points": sum(row.points or 0 for row in scored if row.is_counted),
        "net": sum(row.result.net for row in scored),
        "nights_short": max(season.minimum_nights - len(scored), 0),
    }
    return render_club(request, me, "clubs/seasons/total.html", context)


def _standings_page(request: HttpRequest, me: Member, season: Season | None) -> HttpResponse:
    rows = standings_in(me.club, season)
    context: dict[str, Any] = {"season": season, "page": page_of(request, rows)}
    context["has_seasons"] = bool(season) or me.club.seasons.exists()
    if season and season.ended_on:
        [(_, winners)] = with_winners(me.club, [season])
        context |= {"winners": winners, "has_changed": {winner.pk for winner in winners} != set(leaders(rows))}
    return render_club(request, me, "clubs/standings.html", context)
