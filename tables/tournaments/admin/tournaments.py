import json

from django.contrib import admin
from django.db.models import F

from engine.amounts import format_chips
from engine.wording import game_title
from tables.models import Announcement, Entry, Tournament
from tables.shared.admin.model_admins import GameAdmin, ReadOnlyAdmin, as_lines, in_bulk, list_link
from tables.tournaments.admin.acts import CancelTournament, PauseTournament, ResumeTournament, StartTournament


class TournamentAdmin(GameAdmin):
    list_display = ("name", "kind", "state", "entrants", "remaining", "pool", "owner", "opened_at")
    list_filter = ("status", "kind", "is_public")
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
    ordering = ("-ended_at", "-pk")
    fieldsets = (
        (None, {"fields": ("name", "kind", "is_public", "owner", "games", "entry", "records")}),
        ("Play", {"fields": ("state", "entrants", "remaining", "open_tables", "pool")}),
        ("Times", {"fields": ("opened_at", "starts_at", "started_at", "ended_at")}),
    )
    acts = (StartTournament, PauseTournament, ResumeTournament, CancelTournament)
    actions = tuple(map(in_bulk, acts))

    @admin.display(description="Status")
    def state(self, tournament: Tournament) -> str:
        if tournament.status != Tournament.Status.RUNNING:
            return tournament.status
        doing = (
            "paused in" if tournament.pause_reason else "on a break after" if tournament.stage.is_break else "playing"
        )
        return f"{doing} level {tournament.stage.number}"

    def games(self, tournament: Tournament) -> str:
        return ", ".join(map(game_title, tournament.format.games))

    def entry(self, tournament: Tournament) -> str:
        rules = tournament.format
        buy_in, bounty = (format_chips(price, rules.decimals) for price in (rules.buy_in, rules.bounty))
        return f"{buy_in}, and a bounty of {bounty}" if rules.bounty else buy_in

    @admin.display(description="Prize pool")
    def pool(self, tournament: Tournament) -> str:
        return format_chips(tournament.prize_pool, tournament.format.decimals)

    def records(self, tournament: Tournament) -> str:
        pages = {"entry": "Entries", "announcement": "Announcements", "table": "Tables", "transfer": "Transfers"}
        return as_lines([list_link(model, f"tournament={tournament.pk}", label) for model, label in pages.items()])


class EntryAdmin(ReadOnlyAdmin):
    list_display = ("player", "tournament", "place", "stack", "table", "spent", "won")
    list_select_related = ("player", "tournament", "table")
    linked_by = ("tournament", "player")
    search_fields = ("player__username", "tournament__name")
    ordering = ("-tournament", F("place").asc(nulls_first=True), "-stack")
    fields = (*list_display, "re_entries", "rebuys", "has_add_on", "knockouts", "is_removed")

    def spent(self, entry: Entry) -> str:
        return format_chips(entry.paid, entry.tournament.format.decimals)

    @admin.display(description="Prize and bounties")
    def won(self, entry: Entry) -> str:
        return format_chips(entry.prize + entry.bounties, entry.tournament.format.decimals)


class AnnouncementAdmin(ReadOnlyAdmin):
    list_display = fields = ("kind", "tournament", "by", "details", "at")
    list_filter = ("kind",)
    list_select_related = ("tournament", "by")
    linked_by = ("tournament",)

    def details(self, announcement: Announcement) -> str:
        return ", ".join(f"{name}: {json.dumps(fact, ensure_ascii=False)}" for name, fact in announcement.facts.items())
