"""The ways in which the calendar leaves the site: a file, a feed, notifications and the club's chat."""

from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import activate, get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from tables.access.clubs import access_feed, access_scheduled_night, owns_club
from tables.clubs.actions import feeds, webhooks
from tables.clubs.ical import as_icalendar
from tables.clubs.queries.calendar import feed_dates
from tables.clubs.views.pages import club_view, render_club
from tables.models import CalendarFeed, Club, ClubWebhook, Member, ScheduledNight
from tables.shared.languages import ENGLISH, supported
from tables.shared.links import reach, shareable


@club_view("GET")
def reminders(request: HttpRequest, me: Member) -> HttpResponse:
    own = CalendarFeed.objects.filter(member=me).first()
    query = "" if get_language() == ENGLISH else f"?language={get_language()}"
    url = shareable(request, own.get_absolute_url()) + query if own else ""
    webhook = ClubWebhook.objects.filter(club=me.club)
    context = {
        "feed_url": url,
        "webcal_url": f"webcal:{url.partition(':')[2]}",
        "reach": reach(url),
        "webhook": webhook.defer("address").first(),
        "languages": settings.LANGUAGES,
        "chat_language": webhook.values_list("language", flat=True).first() or get_language(),
        "is_deleted": webhook.filter(address="").exists(),
    }
    return render_club(request, me, "clubs/calendar/reminders.html", context)


@club_view("POST", back="club_reminders")
def start_feed(request: HttpRequest, me: Member) -> HttpResponse:
    feeds.start_feed(me)
    return redirect("club_reminders", me.club.key)


@club_view("POST", back="club_reminders")
def revoke_feed(request: HttpRequest, me: Member) -> HttpResponse:
    feeds.revoke_feed(me)
    return redirect("club_reminders", me.club.key)


@sensitive_post_parameters()
@club_view("POST", only=owns_club, back="club_reminders")
def connect_chat(request: HttpRequest, me: Member) -> HttpResponse:
    webhooks.connect_chat(me, request.POST.get("secret", ""), request.POST.get("language", request.LANGUAGE_CODE))
    return redirect("club_reminders", me.club.key)


@club_view("POST", only=owns_club, back="club_reminders")
def disconnect_chat(request: HttpRequest, me: Member) -> HttpResponse:
    webhooks.disconnect_chat(me)
    return redirect("club_reminders", me.club.key)


@club_view("GET")
def date_file(request: HttpRequest, me: Member, date_id: int) -> HttpResponse:
    scheduled = access_scheduled_night(me, date_id)
    response = _icalendar(request, me.club, [scheduled], is_feed=False)
    response["Content-Disposition"] = f'attachment; filename="poker-{scheduled.date}.ics"'
    return response


@require_safe
@never_cache
def feed(request: HttpRequest, feed_key: str) -> HttpResponse:
    """The link names its language, because a calendar program does not say which one its user reads."""
    club = access_feed(feed_key)
    activate(supported(request.GET.get("language", ENGLISH)))
    return _icalendar(request, club, feed_dates(club), is_feed=True)


def _icalendar(request: HttpRequest, club: Club, dates: Iterable[ScheduledNight], *, is_feed: bool) -> HttpResponse:
    content = as_icalendar(club, dates, partial(shareable, request), is_feed=is_feed)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
