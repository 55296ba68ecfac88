"""A night is found by its game's link, or by id among one's own games."""

from collections.abc import Callable

from tables.access.ledgers import access_home_tournament, access_ledger, access_ledger_by_table_link
from tables.models import NightId, Player

Finder = Callable[..., NightId]  # A finder takes the viewer and the parts of the URL, and may raise Http404.


class NightConverter:
    regex = r"t?[1-9][0-9]{0,17}"

    def to_python(self, value: str) -> NightId:
        return NightId(tournament=int(value[1:])) if value.startswith("t") else NightId(table=int(value))

    def to_url(self, value: NightId) -> str:
        return str(value)


def by_id(player: Player | None, night_id: NightId) -> NightId:
    return access_ledger(night_id, player)


def by_table_link(player: Player | None, key: str) -> NightId:
    return access_ledger_by_table_link(key, player)


def by_tournament_link(player: Player | None, key: str) -> NightId:
    return NightId(tournament=access_home_tournament(key, player).pk)
