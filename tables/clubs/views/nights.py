"""The list of a club's nights, and the page of one."""

from django.http import HttpRequest, HttpResponse

from tables.access.clubs import access_club_night
from tables.clubs.queries.members import member_names
from tables.clubs.queries.nights import final_nights, night_rows, ranked_results
from tables.clubs.views.pages import ROWS_A_PAGE, club_view, page_of, render_club
from tables.clubs.wording import worded
from tables.models import Member


@club_view("GET")
def nights(request: HttpRequest, me: Member) -> HttpResponse:
    page = page_of(request, final_nights(me.club))
    return render_club(request, me, "clubs/nights.html", {"page": page, "rows": night_rows(page, me)})


@club_view("GET")
def night(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    night = access_club_night(me, night_id)
    context = {
        "night": night,
        "results": list(ranked_results().filter(night=night)),
        "changes": worded(night.changes.order_by("-pk")[:ROWS_A_PAGE], member_names(me.club)),
    }
    return render_club(request, me, "clubs/night.html", context)
