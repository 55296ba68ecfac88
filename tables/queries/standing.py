"""Where a player stands with the house."""

from collections.abc import Iterable

from django.db.models import QuerySet

from tables.models import Entry, Player, Table


def banned_among(player_ids: Iterable[int]) -> set[int]:
    return set(Player.objects.filter(pk__in=player_ids, banned_at__isnull=False).values_list("pk", flat=True))


def cash_tables_of(player: Player) -> QuerySet[Table]:
    """Where they sit, wait or host."""
    return Table.objects.filter(is_closed=False, tournament=None, insiders__contains=[player.pk]).order_by("pk")


def live_entries() -> QuerySet[Entry]:
    """Registered, or still in."""
    return Entry.objects.filter(tournament__ended_at=None, place=None, is_removed=False).order_by("pk")
