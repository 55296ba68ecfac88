"""What admins and audits have done."""

from django.contrib import admin

from tables.admin.base import ReadOnlyAdmin, as_lines
from tables.admin.site import site
from tables.models import AdminAct, AuditRun
from tables.queries import audit_runs


@admin.register(AdminAct, site=site)
class AdminActAdmin(ReadOnlyAdmin):
    list_display = ("act", "by", "details", "reason", "at")
    list_select_related = ("by",)
    linked_by = ("player", "table", "tournament")
    search_fields = ("by__username", "act", "details", "reason")
    fields = (*list_display, "player", "table", "tournament")


@admin.register(AuditRun, site=site)
class AuditRunAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "outcome", "started_at", "finished_at", "covered")
    fields = (*list_display[1:], "found")

    def outcome(self, run: AuditRun) -> str:
        return audit_runs.outcome(run)

    def found(self, run: AuditRun) -> str:
        return as_lines(run.findings) or "nothing"
