"""A player's notes and bookmarks, for the download of their data."""

from typing import Any

from django.db.models import F

from tables.models import Player


def notes_of(player: Player) -> list[Any]:
    return list(player.notes.order_by("pk").values("text", about=F("subject__username")))


def bookmarks_of(player: Player) -> list[Any]:
    return list(player.bookmarks.order_by("pk").values("hand", "made_at"))
