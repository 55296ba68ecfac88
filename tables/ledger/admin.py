from tables.shared.admin.model_admins import ReadOnlyAdmin


class AccountAdmin(ReadOnlyAdmin):
    list_display = fields = ("key", "kind", "player", "table", "tournament", "balance")
    list_filter = ("kind",)
    list_select_related = ("player", "table", "tournament")
    linked_by = ("table", "tournament", "player")
    search_fields = ("player__username", "table__name", "tournament__name")


class TransferAdmin(ReadOnlyAdmin):
    list_display = fields = ("key", "reason", "amount", "source", "destination", "player", "table", "tournament", "at")
    list_filter = ("reason",)
    list_select_related = ("source", "destination", "player", "table", "tournament")
    linked_by = ("table", "tournament", "player")
