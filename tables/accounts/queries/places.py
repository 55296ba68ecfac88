"""Finding who at a game already goes by a name."""

from typing import NamedTuple

from tables.access.ledgers import hosts_of
from tables.ledger.queries.merges import merges_of
from tables.models import Account, NightId, Player, Table, Tournament


class Place(NamedTuple):
    """A seat, an entry or a line of the ledger."""

    holder: Player
    name: str  # As the ledger has it, which after a claim is not the holder's own.
    account: Player | None  # Set if the way to this place is to log in.


def place_called(game: Table | Tournament, name: str) -> Place | None:
    """Names are unique across the site, so this starts from the name and never reads a whole ledger."""
    for namesake in Player.objects.namesakes(name).filter(is_bot=False, erased_at=None).order_by("pk"):
        merges = merges_of(NightId.of(game))
        holder_id = merges.holder_of(namesake.pk)
        is_merged = holder_id != namesake.pk or any(merges.holder_of(row.source_id) == holder_id for row in merges.rows)
        if is_merged or _takes_part(game, namesake):
            holder = Player.objects.get(pk=holder_id)
            account = next((player for player in (holder, namesake) if not player.is_guest), None)
            return Place(holder, merges.name_of(namesake), account)
    return None


def _takes_part(game: Table | Tournament, player: Player) -> bool:
    if game.accounts.filter(player=player, kind=Account.Kind.RESULT).exists():
        return True
    if isinstance(game, Table):
        return player.pk in game.insiders
    return player.pk in hosts_of(game) or game.entries.filter(player=player).exists()
