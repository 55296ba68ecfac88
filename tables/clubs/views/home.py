"""The club's own page. Each part has one entry in the context, and one template in `templates/clubs/home/`."""

from django.http import HttpRequest, HttpResponse

from tables.clubs.actions.online import record_ended_nights
from tables.clubs.queries.members import open_claims
from tables.clubs.queries.nights import final_nights, night_rows, open_nights
from tables.clubs.views.balance import own_balance
from tables.clubs.views.calendar import own_next_night
from tables.clubs.views.pages import club_view, render_club
from tables.clubs.views.standings import standings_on_home
from tables.models import Member

RECENT_NIGHTS = 5


@club_view("GET")
def home(request: HttpRequest, me: Member) -> HttpResponse:
    record_ended_nights(me.club)
    next_night = own_next_night(me)
    shown_first = next_night.scheduled.night if next_night else None
    parts = {
        "next_night": next_night,
        "claims": open_claims(me),
        "is_alone": not me.club.members.exclude(pk=me.pk).exists(),
        "balance": own_balance(me),
        "standings": standings_on_home(me),
        "open_nights": [night for night in open_nights(me.club) if night != shown_first],
        "recent_nights": night_rows(final_nights(me.club)[:RECENT_NIGHTS], me),
    }
    return render_club(request, me, "clubs/home.html", parts)
