"""The games that a player is in now."""

from django.db.models import JSONField, Q, QuerySet
from django.db.models.functions import Cast

from tables.models import Entry, Player, Table


def cash_tables_of(player: Player) -> QuerySet[Table]:
    """Returns the cash tables where the player is seated, waiting or hosting."""
    return Table.objects.filter(is_closed=False, tournament=None, insiders__contains=[player.pk]).order_by("pk")


def tables_seating(player: Player) -> QuerySet[Table]:
    """Returns the tables, a tournament's too, where the player has a seat."""
    inside = Table.objects.filter(is_closed=False, insiders__contains=[player.pk])
    has_seat = Q(parsed__seats__contains=[{"player": player.person.id}])
    return inside.alias(parsed=Cast("snapshot", JSONField())).filter(has_seat).order_by("pk")


def live_entries() -> QuerySet[Entry]:
    """Returns the entries of players who are registered for a tournament or still playing in one."""
    return Entry.objects.filter(tournament__ended_at=None, place=None, is_removed=False).order_by("pk")
