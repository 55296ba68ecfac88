"""The records of admin acts, audits and notices."""

from tables.console.queries import audit_runs
from tables.models import AuditRun
from tables.shared.admin.model_admins import ReadOnlyAdmin, as_lines


class AdminActAdmin(ReadOnlyAdmin):
    list_display = ("act", "by", "details", "reason", "at")
    list_select_related = ("by",)
    linked_by = ("player", "table", "tournament")
    search_fields = ("by__username", "act", "details", "reason")
    fields = (*list_display, "player", "table", "tournament")


class AuditRunAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "outcome", "started_at", "finished_at", "covered")
    fields = (*list_display[1:], "found")

    def outcome(self, run: AuditRun) -> str:
        return audit_runs.outcome(run)

    def found(self, run: AuditRun) -> str:
        return as_lines(run.findings) or "nothing"


class NoticeAdmin(ReadOnlyAdmin):
    list_display = fields = ("text", "sent_at", "ends_at")
