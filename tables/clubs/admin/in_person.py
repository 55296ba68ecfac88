"""Nights in person in the admin. It is read-only, and does not show the clock's link."""

from tables.models import InPersonStep
from tables.shared.admin.model_admins import ReadOnlyAdmin, ReadOnlyInline


class StepInline(ReadOnlyInline):
    model = InPersonStep
    fields = ("kind", "member", "facts", "by", "is_undone")
    ordering = ("pk",)


class InPersonGameAdmin(ReadOnlyAdmin):
    list_display = fields = ("night", "usual_buy_in", "version")
    list_select_related = ("night",)
    inlines = (StepInline,)
