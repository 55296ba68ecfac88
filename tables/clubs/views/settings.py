"""A club's settings, its join link, and its record of changes."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.access.clubs import may_know_join_link, owns_club
from tables.clubs.actions import clubs
from tables.clubs.forms.clubs import SettingsForm
from tables.clubs.queries.members import member_names
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.clubs.wording import worded
from tables.models import Member
from tables.shared import links


@club_view("GET", "POST", only=owns_club, back="club_settings")
def settings(request: HttpRequest, me: Member) -> HttpResponse:
    initial = {"club_name": me.club.name, "time_zone": me.club.time_zone}
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        clubs.change_settings(me, form.cleaned_data["club_name"], form.cleaned_data["time_zone"])
        return redirect(me.club)
    return render_club(request, me, "clubs/settings.html", {"form": form})


@club_view("POST", only=owns_club, back="club_settings")
def delete(request: HttpRequest, me: Member) -> HttpResponse:
    clubs.delete_club(me, request.POST.get("name", ""))
    messages.success(request, _("%(club)s is deleted.") % {"club": me.club.name})
    return redirect("my_clubs")


@club_view("GET", "POST", only=may_know_join_link)
def invite(request: HttpRequest, me: Member) -> HttpResponse:
    """A POST replaces the link."""
    if request.method == "POST":
        clubs.replace_join_link(me, request.POST.get("replacing", ""))
        messages.success(request, _("The old link no longer works. Everyone who has joined stays in."))
        return redirect("club_invite", me.club.key)
    url = links.shareable(request, reverse("join_club", args=[me.club.join_key]))
    return render_club(
        request, me, "clubs/invite.html", {"url": url, "qr": links.qr_svg(url), "reach": links.reach(url)}
    )


@club_view("GET")
def record(request: HttpRequest, me: Member) -> HttpResponse:
    page = page_of(request, me.club.changes.order_by("-pk"))
    return render_club(request, me, "clubs/record.html", {"page": page, "changes": worded(page, member_names(me.club))})
