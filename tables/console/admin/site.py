"""The admin site. None of its pages shows a game's link, or a card that was not shown at the table."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse

from tables import models
from tables.accounts.actions.sessions import seconds_since_login
from tables.accounts.admin.invitations import InvitationAdmin
from tables.accounts.admin.players import PlayerAdmin, StaffGroupAdmin
from tables.clubs.admin import calendar, clubs, seasons
from tables.clubs.admin.in_person import InPersonGameAdmin
from tables.console.admin.records import AdminActAdmin, AuditRunAdmin, NoticeAdmin
from tables.console.admin.site_acts import SITE_ACTS
from tables.console.admin.tables import TableAdmin
from tables.console.queries.overview import overview
from tables.histories.admin import ActionLogAdmin, HandAdmin
from tables.ledger.admin import AccountAdmin, TransferAdmin
from tables.shared.admin.acts import Act, act_page, offered
from tables.tournaments.admin.structures import StructureAdmin
from tables.tournaments.admin.tournaments import AnnouncementAdmin, EntryAdmin, TournamentAdmin

# A player's login lasts a year, which is too long for the admin.
LOGIN_SECONDS = 12 * 60 * 60


class RoomAdminSite(AdminSite):
    site_header = site_title = "Pokersite admin"
    index_title = "Your poker room"
    index_template = "console/overview.html"
    enable_nav_sidebar = False  # The sidebar is off because the lists need the full width.

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and seconds_since_login(request) < LOGIN_SECONDS

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Uses the site's own password page, which also closes the sockets on the player's other devices."""
        return redirect("change_password")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Leaves out "View on site", which would lead to a game's secret link, and the routes that nothing
        here uses.
        """
        unwanted = ("view_on_site", "autocomplete", "password_change_done")
        view = self.admin_view(self.act_view)
        acts = [path(f"do/{act.slug}/", view, {"act": act}, name=act.slug) for act in SITE_ACTS]
        return [*acts, *(url for url in super().get_urls() if getattr(url, "name", None) not in unwanted)]

    def act_view(self, request: HttpRequest, act: type[Act]) -> HttpResponse:
        return act_page(self, request, act, None, reverse("admin:index"))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        may_view = request.user.has_perm("tables.view_table") or request.user.has_perm("tables.change_table")
        return super().index(request, {"overview": may_view and overview(), "acts": offered(SITE_ACTS, request, None)})


site = RoomAdminSite()
site.register(models.Invitation, InvitationAdmin)
site.register(models.Player, PlayerAdmin)
site.register(Group, StaffGroupAdmin)
site.register(models.AdminAct, AdminActAdmin)
site.register(models.AuditRun, AuditRunAdmin)
site.register(models.Notice, NoticeAdmin)
site.register(models.Table, TableAdmin)
site.register(models.Hand, HandAdmin)
site.register(models.ActionLog, ActionLogAdmin)
site.register(models.Account, AccountAdmin)
site.register(models.Transfer, TransferAdmin)
site.register(models.SavedStructure, StructureAdmin)
site.register(models.Tournament, TournamentAdmin)
site.register(models.Entry, EntryAdmin)
site.register(models.Announcement, AnnouncementAdmin)
site.register(models.Club, clubs.ClubAdmin)
site.register(models.Member, clubs.MemberAdmin)
site.register(models.ClubNight, clubs.ClubNightAdmin)
site.register(models.ClubPayment, clubs.ClubPaymentAdmin)
site.register(models.ClubSetup, clubs.ClubSetupAdmin)
site.register(models.Season, seasons.SeasonAdmin)
site.register(models.Schedule, calendar.ScheduleAdmin)
site.register(models.ScheduledNight, calendar.ScheduledNightAdmin)
site.register(models.ClubWebhook, calendar.ClubWebhookAdmin)
site.register(models.Import, clubs.ImportAdmin)
site.register(models.ClubChange, clubs.ClubChangeAdmin)
site.register(models.InPersonGame, InPersonGameAdmin)
