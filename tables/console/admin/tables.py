from django.contrib import admin
from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from django.utils.translation import gettext as _

from engine import table as engine
from engine.amounts import format_chips
from tables.console.admin.table_acts import EndGame, PauseTable, ResumeTable, VoidHand
from tables.models import Incident, Table
from tables.play import log
from tables.shared.admin.model_admins import GameAdmin, ReadOnlyInline, as_lines, in_bulk, list_link


class IncidentInline(ReadOnlyInline):
    model = Incident
    fields = ("at", "version", "command_name", "reason")
    readonly_fields = ("command_name",)

    @admin.display(description="command")
    def command_name(self, incident: Incident) -> str:
        return log.command_name(incident.command)


class TableAdmin(GameAdmin):
    list_display = ("name", "kind", "tournament", "game", "stakes", "players", "hands_dealt", "status", "opened_at")
    list_filter = ("kind", "is_public", "is_closed", "is_halted")
    list_select_related = ("tournament",)
    linked_by = ("tournament",)
    search_fields = ("name", "owner__username", "tournament__name")
    ordering = ("is_closed", "-pk")
    fields = (
        "name",
        "kind",
        "link",
        "is_public",
        "owner",
        "tournament",
        "opened_at",
        "game",
        "stakes",
        "status",
        "seats",
        "records",
    )
    inlines = (IncidentInline,)
    acts = (PauseTable, ResumeTable, VoidHand, EndGame)
    actions = (in_bulk(PauseTable), in_bulk(ResumeTable), in_bulk(EndGame))

    def link(self, table: Table) -> str:
        if not table.is_public:
            return _("A private game's link is for its players alone.")
        return format_html('<a href="{0}">{0}</a>', table.get_absolute_url())

    def game(self, table: Table) -> str:
        return table.game_title

    def stakes(self, table: Table) -> str:
        summary = table.summary
        return "/".join(format_chips(summary[blind], summary["decimals"]) for blind in ("small_blind", "big_blind"))

    def players(self, table: Table) -> str:
        people, bots, seats = (table.summary[count] for count in ("people", "bots", "seats"))
        return f"{people + bots} of {seats}" + f", {bots} bot{pluralize(bots)}" * bool(bots)

    def hands_dealt(self, table: Table) -> int:
        return int(table.summary["hands"])

    def status(self, table: Table) -> str:
        if table.is_halted or table.is_closed:
            return "halted by a fault" if table.is_halted else "closed"
        return "paused" if table.summary["paused"] else "open"

    def seats(self, table: Table) -> str:
        view = engine.public_view(table.state())
        decimals = view["settings"]["decimals"]
        return as_lines([f"{seat['name']}: {format_chips(seat['stack'], decimals)}" for seat in view["seats"] if seat])

    def records(self, table: Table) -> str:
        pages = {"hand": "Hands", "actionlog": "Action log", "transfer": "Transfers", "adminact": "Admin acts"}
        return as_lines([list_link(model, f"table={table.pk}", label) for model, label in pages.items()])
