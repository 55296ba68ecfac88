"""The whole standings."""

from django.http import HttpRequest, HttpResponse

from tables.clubs.queries.nights import final_nights
from tables.clubs.queries.standings import standings
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.models import Member


@club_view("GET")
def all_standings(request: HttpRequest, me: Member) -> HttpResponse:
    page = page_of(request, standings(final_nights(me.club)))
    return render_club(request, me, "clubs/standings.html", {"page": page})
