"""Playing over plain HTTP, by the socket's own commands."""

import codecs
import secrets
from typing import Annotated, Any, NotRequired, TypedDict

import orjson
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.events import TableEvent
from engine.hand import ActionKind
from tables.access.tables import access_table_by_key_or_id
from tables.access.tokens import card_viewer, key_for
from tables.live import frames, long_polls, messages
from tables.models import Table
from tables.play import snapshots, updates
from tables.play.updates import Update
from tables.shared import clock
from tables.shared.api.fields import Named
from tables.shared.api.json_schema import CHIPS, Keywords, one_of
from tables.shared.api.route import Route, documented, in_path
from tables.shared.protocol import CLIENT_MESSAGES, TableView

MAX_WAIT_SECONDS = 60
TABLE = in_path("table", "A table's key, or the id of one in your list.")


class KeyedTable(Named):
    key: str


class Frame(TypedDict):
    """A frame, as on the socket, whose protocol describes `view` and `events`. The events lead from `since` to
    `version`.
    """

    table: KeyedTable
    since: int
    version: int
    now: int
    events: list[TableEvent]
    view: TableView
    balance: NotRequired[int]


class Once(TypedDict):
    """A command with an `id`, of up to 64 ASCII characters, is safe to send again: a repeat is refused as
    `duplicate`.
    """

    id: NotRequired[Annotated[str, Keywords(pattern=f"^{messages.COMMAND_ID}$")]]


class Action(Once):
    """`hand` is `view.hand.number`, and `turn` is `view.turn.id`. A bet's `amount` is your total for the round."""

    hand: int
    turn: NotRequired[int]
    action: ActionKind
    amount: NotRequired[Annotated[int, CHIPS]]
    cards: NotRequired[list[str]]


class Command(Once):
    """A command, with the fields that the socket's protocol gives for its `type`."""

    type: Annotated[str, one_of(CLIENT_MESSAGES)]


class ViewQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(required=False, min_value=0, help_text="The version that you hold.")
    wait = serializers.FloatField(
        default=0, min_value=0, max_value=MAX_WAIT_SECONDS, help_text="Seconds to wait for a version newer than that."
    )


class Writing(Route):
    def sent(self, most_bytes: int = messages.MAX_MESSAGE_BYTES) -> dict[str, Any]:
        """Reads the request's body as JSON whatever its Content-Type says, because `curl -d` labels it as a form."""
        if not self.can_play:
            raise messages.read_only()
        body = self.request._request.body.removeprefix(codecs.BOM_UTF8).strip()
        return messages.read_fields(body or b"{}", most_bytes)


class Playing(Writing):
    throttle_scope = "play"

    def carry_out(self, name: str, fields: dict[str, Any]) -> Response:
        command = messages.request_of({"id": secrets.token_hex(8), **fields})
        table = access_table_by_key_or_id(name, self.caller)
        facts, update = messages.carry_out(command, table, self.caller)
        return Response({**facts, **self.frame(table, update or updates.catch_up(table.pk, table.version))})

    def frame(self, table: Table, update: Update) -> dict[str, Any]:
        """Builds the caller's frame. A read-only token gets a spectator's view. The key is the one that the table had
        when access was checked.
        """
        frame = orjson.loads(b"{%b}" % frames.frame(update, self.caller, card_viewer(self.caller, self.token)))
        return {
            "table": KeyedTable(id=table.pk, name=table.name, key=key_for(table, self.token)),
            "now": clock.now(),
            **frame,
        }

    def present(self, table: Table) -> Response:
        return Response(self.frame(table, updates.update_of(snapshots.load(table.pk), [])))


class View(Playing):
    @documented("get_view", Frame, path=[TABLE], query=ViewQuery)
    def get(self, request: Request, table: str) -> Response:
        """The table as you see it, with the events since `after`. If the wait runs out, the version is the same."""
        asked, found = self.asked(ViewQuery), access_table_by_key_or_id(table, self.caller)
        after = asked.get("after", found.version)
        if asked["wait"] > 0 and after == found.version:
            long_polls.ask_again_later(request._request, found.pk, after, asked["wait"])
        return Response(self.frame(found, updates.catch_up(found.pk, after)))


class TakeAction(Playing):
    @documented("act", Frame, path=[TABLE], body=Action)
    def post(self, request: Request, table: str) -> Response:
        """Answer your turn with one of `view.me.legal.actions`."""
        return self.carry_out(table, self.sent() | {"type": "act"})


class Leave(Playing):
    @documented("leave_table", Frame, path=[TABLE], body=Once)
    def post(self, request: Request, table: str) -> Response:
        """Give up your seat. In mid-hand you fold in turn."""
        return self.carry_out(table, self.sent() | {"type": "leave"})


class AnyCommand(Playing):
    @documented("send_command", Frame, path=[TABLE], body=Command)
    def post(self, request: Request, table: str) -> Response:
        """Any other command of the socket, such as `top_up`, `sit_out`, `choose_game` or a host's."""
        return self.carry_out(table, self.sent())
