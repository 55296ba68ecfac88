"""The tables that a visitor is shown: the public ones, and their own."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Case, F, OuterRef, QuerySet, Subquery, When, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils.translation import ngettext

from engine.amounts import format_chips
from engine.catalog import find_game_and_limit
from tables.models import ActionLog, Player, Table
from tables.shared import clock
from tables.shared.games import ROTATION, games_title, mix_of

MAX_LISTED = 100
MAX_LISTED_A_HOST = 3
LISTED_WHILE_IDLE = timedelta(hours=2)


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
    """The house's tables come first, and then games that are being played, so that idle ones crowd out neither.

    The order seldom changes, so that a row does not move from under a finger.
    """
    tables = _open_tables().filter(is_public=True, is_halted=False)
    if viewer is not None:
        tables = tables.exclude(shut_out__contains=[viewer.pk])
    house = list(tables.filter(kind=Table.Kind.HOUSE).order_by("is_walk_in", "pk")[:MAX_LISTED])
    # A busy night leaves many of Play now's tables behind, and one empty one is enough.
    spare = [table for table in house if table.is_walk_in and not table.summary["people"]][1:]
    order = (Case(When(summary__people__gt=1, then=0), When(summary__people=1, then=1), default=2), F("pk").desc())
    home = tables.filter(kind=Table.Kind.HOME).alias(used_at=last_used())
    home = home.filter(used_at__gt=clock.as_datetime(clock.now()) - LISTED_WHILE_IDLE)
    ranked = home.annotate(of_host=Window(RowNumber(), partition_by="owner", order_by=order))
    listed = [*house, *ranked.filter(of_host__lte=MAX_LISTED_A_HOST).order_by(*order)[:MAX_LISTED]]
    return [_listing(table, viewer) for table in listed if table not in spare]


def last_used() -> Coalesce:
    """When anything last happened at a table, for a query of tables."""
    latest = ActionLog.objects.filter(table=OuterRef("pk"), version=OuterRef("version")).values("at")
    return Coalesce(Subquery(latest), "opened_at")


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
        name=table.shown_name,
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
        return ngettext("Mix of %(count)s game", "Mix of %(count)s games", len(games)) % {"count": len(games)}
    return games_title(games, dealers_choice=dealers_choice)


def _stakes(summary: dict[str, Any]) -> str:
    """A fixed-limit game's stakes are its two bet sizes. Other games' stakes are their blinds."""
    small, big = summary["small_blind"], summary["big_blind"]
    if all(find_game_and_limit(game)[1] == "fixed-limit" for game in summary["games"]):
        small, big = big, 2 * big
    return "/".join(format_chips(chips, summary["decimals"]) for chips in (small, big))
