"""A member's page: their record, their graph and their nights."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.access.clubs import access_member
from tables.clubs.queries.members import merges_in
from tables.clubs.queries.records import record_of
from tables.clubs.queries.seasons import all_seasons, with_winners
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.histories.queries.statistics import Point
from tables.histories.views.graph import graph
from tables.models import Member


@club_view("GET")
def member(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member = access_member(me, member_id)
    if member.merged_into_id:
        return redirect("club_member", me.club.key, merges_in(me.club)[member.pk])
    record, crowned = record_of(member), with_winners(me.club, all_seasons(me.club).exclude(ended_on=None))
    context = {"member": member, "titles": [season for season, winners in crowned if member in winners]}
    if not record.nets:
        return render_club(request, me, "clubs/member.html", context)
    figures = {
        "record": record,
        "net": sum(record.nets),
        "best": max(record.nets),
        "worst": min(record.nets),
        "graph": graph([Point(nights, cents / 100, cents / 100) for nights, cents in enumerate(record.running_totals)]),
        "page": page_of(request, member.results.select_related("night").order_by("-night__date", "-night")),
    }
    return render_club(request, me, "clubs/member.html", context | figures)
