"""Clubs in the admin. It is read-only, and shows no key, link or payment note."""

from django.db.models import QuerySet
from django.http import HttpRequest

from tables.models import Club, ClubResult, ImportFile
from tables.shared.admin.model_admins import ReadOnlyAdmin, ReadOnlyInline, as_lines, list_link


class ClubAdmin(ReadOnlyAdmin):
    list_display = ("name", "time_zone", "founded_at")
    fields = (*list_display, "contents")
    search_fields = ("name",)

    def contents(self, club: Club) -> str:
        lists = {
            "member": "Members",
            "clubnight": "Nights",
            "season": "Seasons",
            "clubpayment": "Payments",
            "clubsetup": "Set-ups",
            "schedulednight": "Calendar",
            "import": "Imports",
            "clubchange": "Record of changes",
        }
        return as_lines([list_link(model, f"club={club.pk}", label) for model, label in lists.items()])


class InClubAdmin(ReadOnlyAdmin):
    linked_by = ("club",)


class MemberAdmin(InClubAdmin):
    list_display = ("name", "club", "player", "role", "status")
    fields = (*list_display, "merged_into", "joined_at")
    list_filter = ("role", "status")
    list_select_related = ("club", "player")
    search_fields = ("name", "club__name", "player__username")


class ResultInline(ReadOnlyInline):
    model = ClubResult
    fields = ("member", "net", "bought_in", "place", "knockouts")
    verbose_name_plural = "results, in cents"


class ClubNightAdmin(InClubAdmin):
    list_display = ("__str__", "club", "date", "kind", "is_final", "in_balance")
    fields = (*list_display[1:], "table", "tournament", "recorded_at")
    list_filter = ("kind", "is_final")
    list_select_related = ("club",)
    inlines = (ResultInline,)


class ClubPaymentAdmin(InClubAdmin):
    list_display = fields = ("payer", "payee", "cents", "club", "marked_at", "is_undone")
    list_select_related = ("club", "payer", "payee")


class ClubSetupAdmin(InClubAdmin):
    list_display = fields = ("name", "kind", "club")
    list_select_related = ("club",)


class ClubChangeAdmin(InClubAdmin):
    list_display = ("kind", "club", "by", "at")
    fields = (*list_display, "facts")
    list_select_related = ("club", "by")


class ImportFileInline(ReadOnlyInline):
    model = ImportFile
    fields = ("name", "kind", "is_refused", "nights", "hands", "replayed")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ImportFile]:
        return super().get_queryset(request).defer("contents")


class ImportAdmin(InClubAdmin):
    list_display = ("__str__", "club", "by", "stage", "started_at")
    fields = list_display[1:]
    list_select_related = ("club", "by")
    inlines = (ImportFileInline,)
