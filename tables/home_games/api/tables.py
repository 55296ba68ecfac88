"""Listing tables, opening one, and sitting down."""

from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypedDict, cast

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine import codec
from engine.errors import Malformed
from engine.history.document import in_utc
from tables.access.tables import access_table_by_key_or_id, visible_tables
from tables.access.tokens import key_for
from tables.accounts.views.identity import become_host
from tables.home_games.actions import opening
from tables.home_games.api.new_table import NewTable, valid_form
from tables.live.api import TABLE, Frame, Playing, Writing
from tables.models import Table, Token, Tournament
from tables.shared.api.fields import id_of, text
from tables.shared.api.json_schema import CHIPS
from tables.shared.api.paging import Paged, newest_first, page_of
from tables.shared.api.route import Route, documented, shape


class TableOutline(TypedDict):
    """`key` is the last part of its link, and opens its socket. `title` is the game that is on."""

    id: int
    key: str
    name: str
    kind: Literal["house", "home", "tournament"]
    public: bool
    tournament: int | None
    opened_at: str
    closed: bool
    mine: bool
    title: str
    games: list[str]
    small_blind: int
    big_blind: int
    decimals: int
    seats: int
    people: int
    bots: int
    waiting: int
    hands: int


class TablesQuery(Paged):
    closed = serializers.BooleanField(required=False, help_text="Only those that have ended, or only the rest.")
    tournament = text("A tournament's id, key or link.")


class Tables(Writing):
    @documented("list_tables", page_of(TableOutline), query=TablesQuery)
    def get(self, request: Request) -> Response:
        """The public tables, and the private ones that you take part in. `mine` means that you are seated, waiting or
        hosting.
        """
        asked = self.asked(TablesQuery)
        tables = visible_tables(self.caller).select_related("tournament").defer("snapshot", "tournament__stored_format")
        if "closed" in asked:
            tables = tables.filter(is_closed=asked["closed"])
        if "tournament" in asked:
            tables = tables.filter(tournament=id_of(Tournament, asked["tournament"]))
        return newest_first(request, asked, tables, lambda table: _table(table, self.caller.pk, self.token))

    @documented("open_table", {201: shape(TableOutline)}, body=NewTable)
    def post(self, request: Request) -> Response:
        """Open a table as its host, without sitting down. Every field is optional. `bots` is how many of the house's
        bots sit down, at `bot_level`, and `brisk` leaves out the pauses that only people need.
        """
        body = codec.decode(NewTable, self.sent())
        form = valid_form(body, self.caller.username)
        host = become_host(request._request, "")
        with transaction.atomic():
            table = opening.open_home_game(host, form.title(host), form.settings, is_public=body.public)
            opening.add_bots(table, host, body.bots, body.bot_level)
        table.refresh_from_db()
        return Response(_table(table, host.pk, self.token), 201)


class OneTable(Route):
    @documented("get_table", TableOutline, path=[TABLE])
    def get(self, request: Request, table: str) -> Response:
        """One table."""
        return Response(_table(access_table_by_key_or_id(table, self.caller), self.caller.pk, self.token))


_FROM_SUMMARY = (
    "games",
    "small_blind",
    "big_blind",
    "decimals",
    "seats",
    "people",
    "bots",
    "waiting",
    "hands",
)


def _table(table: Table, caller: int, token: Token | None) -> TableOutline:
    outline = {
        "id": table.pk,
        "key": key_for(table, token),
        "name": table.name,
        "title": table.game_title,
        "kind": table.kind,
        "public": (table.tournament or table).is_public,
        "tournament": table.tournament_id,
        "opened_at": in_utc(table.opened_at),
        "closed": table.is_closed,
        "mine": caller in table.insiders,
    }
    return cast(TableOutline, outline | {name: table.summary[name] for name in _FROM_SUMMARY})


class BuyIn(TypedDict):
    """The buy-in and the seat. By default they are the table's usual buy-in and any free seat."""

    amount: NotRequired[Annotated[int, CHIPS]]
    seat: NotRequired[int]


@dataclass(frozen=True)
class _BuyIn:
    amount: int | None = None
    seat: int | None = None


class JoinNext(Playing):
    @documented("join_next_table", Frame)
    def post(self, request: Request) -> Response:
        """Take the next free seat at a house table, or go back to the one that you have."""
        for field in self.sent():
            raise Malformed("bad_field", "This takes no fields. To choose, join a table by its key.", field=field[:40])
        return self.present(opening.play_now(self.caller))


class Join(Playing):
    @documented("join_table", Frame, path=[TABLE], body=BuyIn)
    def post(self, request: Request, table: str) -> Response:
        """Sit down at this table, or sit back in."""
        buy_in, found = codec.decode(_BuyIn, self.sent()), access_table_by_key_or_id(table, self.caller)
        opening.join(found, self.caller, buy_in.amount, buy_in.seat)
        return self.present(found)
