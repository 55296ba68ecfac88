"""Seasons in the admin, read-only."""

from tables.clubs.admin.clubs import InClubAdmin


class SeasonAdmin(InClubAdmin):
    list_display = ("name", "club", "first_date", "last_date", "ended_on")
    fields = (*list_display, "counts", "formula", "best_nights", "minimum_nights", "winners")
    list_select_related = ("club",)
