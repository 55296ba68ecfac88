import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.timezone import localtime

from engine.events import seen_by
from engine.history.narration import narrate
from engine.history.played import start_of
from tables.histories.queries.hands import hand_events
from tables.models import ActionLog, Hand, Player
from tables.models.identifiers import as_id
from tables.play import log
from tables.shared import clock
from tables.shared.admin.model_admins import ReadOnlyAdmin, as_lines


class HandAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "table", "game", "limit", "pot", "rake", "started_at")
    list_select_related = ("table",)
    linked_by = ("table",)
    search_fields = ("id",)
    search_help_text = "A hand's id, as in its replay's address."
    fields = (
        "table",
        "number",
        "game",
        "limit",
        "big_blind",
        "started_at",
        "ended_at",
        "pot",
        "rake",
        "seats",
        "what_spectators_saw",
        "action_log",
    )

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("-number",) if "table" in request.GET else ("-pk",)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Hand], search_term: str) -> Any:
        return queryset.filter(pk=as_id(search_term.strip()) or 0) if search_term else queryset, False

    def seats(self, hand: Hand) -> str:
        seats = hand.participants.order_by("seat")
        rows = seats.values_list("seat", "player__username", "starting_stack", "finishing_stack")
        return as_lines(
            [f"{seat}: {name}, from {start}" + f" to {end}" * (end is not None) for seat, name, start, end in rows]
        )

    def action_log(self, hand: Hand) -> str:
        """The list of log entries has only those that are still rows, and this has the packed ones too."""
        entries = log.stored_hands([(hand.table_id, hand.number)])[0].entries()
        names = dict(Player.objects.filter(pk__in={entry.player for entry in entries}).values_list("pk", "username"))
        lines = []
        for entry in entries:
            at, sender = localtime(clock.as_datetime(entry.at // 1000)), names.get(entry.player or 0, "the dealer")
            happened = ", ".join(dict.fromkeys(log.public_types(entry)))
            lines.append(f"{entry.version}, {at:%X}, {log.command_name(entry.command)} by {sender}: {happened}")
        return as_lines(lines)

    def what_spectators_saw(self, hand: Hand) -> str:
        events = hand_events(hand, viewer=None)
        names = {dealt["seat"]: dealt["name"] for dealt in start_of(events)["players"]}
        return as_lines(narrate(events, names, hand.table.summary["decimals"]))


class ActionLogAdmin(ReadOnlyAdmin):
    list_display = ("version", "table", "hand_number", "player", "command_name", "happened", "at")
    list_select_related = ("table", "player")
    linked_by = ("table",)
    fields = ("table", "version", "hand_number", "player", "command_name", "at", "public_events")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("-version",) if "table" in request.GET else ("-pk",)

    @admin.display(description="command")
    def command_name(self, entry: ActionLog) -> str:
        return log.command_name(entry.command)

    def happened(self, entry: ActionLog) -> str:
        return ", ".join(dict.fromkeys(log.public_types(entry)))

    def public_events(self, entry: ActionLog) -> str:
        return as_lines([json.dumps(event, ensure_ascii=False) for event in seen_by(None, log.of_entry(entry))])
