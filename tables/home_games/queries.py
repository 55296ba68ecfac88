"""The tables that a visitor is shown: the public ones, and their own."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Case, QuerySet, When

from engine.amounts import format_chips
from engine.catalog import find_game_and_limit
from tables.models import Player, Table
from tables.shared.games import ROTATION, games_title, mix_of

MAX_LISTED = 100


@dataclass(frozen=True)
class Listing:
    """A row of the lobby. It holds the table's key, so create one only for a public table or for an insider."""

    id: int
    key: str
    name: str
    is_house: bool
    is_public: bool
    is_mine: bool
    is_halted: bool
    game: str
    stakes: str
    seats: int
    people: int
    bots: int
    waiting: int

    @property
    def has_room(self) -> bool:
        """Seats held by bots count as free, because bots give them up to people."""
        return self.people + self.waiting < self.seats


def public_tables(viewer: Player | None) -> list[Listing]:
    """The tables are listed in an order that seldom changes, so that a row does not move just as someone taps it."""
    tables = _open_tables().filter(is_public=True, is_halted=False)
    empty_last = Case(When(kind=Table.Kind.HOME, summary__people=0, then=1), default=0)
    house_first = Case(When(kind=Table.Kind.HOUSE, then="pk"))
    listings = [_listing(table, viewer) for table in tables.order_by(empty_last, house_first, "-pk")[:MAX_LISTED]]
    # A busy night leaves many house tables behind, and one empty one is enough.
    spare = [listing for listing in listings if listing.is_house and not listing.people][1:]
    return [listing for listing in listings if listing not in spare]


def own_tables(viewer: Player | None) -> list[Listing]:
    """Returns the tables where the viewer is seated, waiting or hosting."""
    if viewer is None:
        return []
    tables = _open_tables().filter(insiders__contains=[viewer.pk]).order_by("-pk")
    return [_listing(table, viewer) for table in tables[:MAX_LISTED]]


def _open_tables() -> QuerySet[Table]:
    return Table.objects.filter(is_closed=False, tournament=None).defer("snapshot", "former_keys")


def _listing(table: Table, viewer: Player | None) -> Listing:
    summary = table.summary
    return Listing(
        id=table.pk,
        key=table.key,
        name=table.name,
        is_house=table.kind == Table.Kind.HOUSE,
        is_public=table.is_public,
        is_mine=viewer is not None and viewer.pk in table.insiders,
        is_halted=table.is_halted,
        game=_game(summary),
        stakes=_stakes(summary),
        seats=summary["seats"],
        people=summary["people"],
        bots=summary["bots"],
        waiting=summary["waiting"],
    )


def _game(summary: dict[str, Any]) -> str:
    games, dealers_choice = summary["games"], summary["dealers_choice"]
    if mix_of(games, dealers_choice=dealers_choice) == ROTATION:
        return f"Mix of {len(games)} games"
    return games_title(games, dealers_choice=dealers_choice)


def _stakes(summary: dict[str, Any]) -> str:
    """A fixed-limit game's stakes are its two bet sizes. Other games' stakes are their blinds."""
    small, big = summary["small_blind"], summary["big_blind"]
    if all(find_game_and_limit(game)[1] == "fixed-limit" for game in summary["games"]):
        small, big = big, 2 * big
    return "/".join(format_chips(chips, summary["decimals"]) for chips in (small, big))
