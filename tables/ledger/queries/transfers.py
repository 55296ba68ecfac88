"""One player's transfers."""

from django.db.models import Q, QuerySet

from tables.models import Player, Transfer


def transfers_of(player: Player) -> QuerySet[Transfer]:
    """Returns the transfers into and out of the player's wallet and their result accounts in home games."""
    accounts = list(player.accounts.values_list("pk", flat=True))
    transfers = Transfer.objects.filter(Q(source__in=accounts) | Q(destination__in=accounts))
    return transfers.select_related("source", "destination", "table", "tournament").defer("table__snapshot")
