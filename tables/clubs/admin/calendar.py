"""The calendar in the admin. It shows no webhook's address and no feed's key."""

from tables.clubs.admin.clubs import InClubAdmin
from tables.models import Answer
from tables.shared.admin.model_admins import ReadOnlyInline


class ScheduleAdmin(InClubAdmin):
    list_display = ("__str__", "club", "repeat", "first_date", "last_date", "time", "is_ended")
    fields = (*list_display[1:], "host", "setup", "limit")
    list_select_related = ("club",)


class AnswerInline(ReadOnlyInline):
    model = Answer
    fields = ("member", "choice")


class ScheduledNightAdmin(InClubAdmin):
    list_display = ("__str__", "club", "starts_at", "status", "outcome")
    fields = (*list_display[1:], "schedule", "setup", "limit", "due_at", "night")
    list_filter = ("status", "outcome")
    list_select_related = ("club",)
    inlines = (AnswerInline,)


class ClubWebhookAdmin(InClubAdmin):
    list_display = fields = ("club", "service", "language", "has_failed", "free_at")
    list_select_related = ("club",)
