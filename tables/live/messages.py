"""What a client may send, and what the server does about it."""

import re
from dataclasses import dataclass, replace
from typing import Any

import orjson
from django.utils.translation import gettext as _

from engine import codec
from engine.amounts import format_number
from engine.cards import parse_cards
from engine.errors import Illegal, Malformed
from engine.table import commands
from engine.table.state import Offer
from tables.accounts.actions import players
from tables.ledger.actions import wallets
from tables.ledger.queries.merges import merges_of
from tables.models import NightId, Player, Table
from tables.models.identifiers import as_id
from tables.play import chat, presence, reactions, seeds
from tables.play.updates import Update
from tables.play.write_path import perform
from tables.shared.protocol import CLIENT_MESSAGES, COMMANDS, SERVER_FIELDS, AckFacts, Chat, Present, React

MAX_MESSAGE_BYTES = 8 * 1024
MAX_NESTING = 8
COMMAND_ID = "[!-~]{1,64}"


@dataclass(frozen=True)
class Request:
    id: str
    type: str
    fields: dict[str, Any]


def read(text: str | None) -> Request:
    if text is None:
        raise Malformed("bad_message", _("Messages are JSON text, not binary."))
    return request_of(read_fields(text.encode()))


def read_fields(text: bytes, most_bytes: int = MAX_MESSAGE_BYTES) -> dict[str, Any]:
    if len(text) > most_bytes:
        message = _("A message is at most %(most)s bytes.") % {"most": format_number(most_bytes)}
        raise Malformed("too_large", message, maximum=most_bytes)
    try:
        fields = orjson.loads(text)
    except orjson.JSONDecodeError:
        fields = None
    if not isinstance(fields, dict):
        raise Malformed("bad_message", _("A message is a JSON object."))
    if text.count(b"{") + text.count(b"[") > MAX_NESTING and _is_deeper_than(MAX_NESTING, fields):
        message = _("A message nests lists and objects at most %(most)s deep.") % {"most": MAX_NESTING}
        raise Malformed("bad_message", message, maximum=MAX_NESTING)
    return fields


def _is_deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(levels - 1, each) for each in inner)


def request_of(fields: dict[str, Any]) -> Request:
    request_id, kind = fields.pop("id", None), fields.pop("type", None)
    return Request(checked_command_id(request_id), kind if isinstance(kind, str) else "", fields)


def checked_command_id(sent: object) -> str:
    if not isinstance(sent, str) or not re.fullmatch(COMMAND_ID, sent):
        message = _("A message needs an id of 1 to 64 ASCII characters, without spaces.")
        raise Malformed("bad_field", message, field="id")
    return sent


def read_only() -> Illegal:
    return Illegal("read_only", _("This token is read-only. Make one that can play."))


def carry_out(request: Request, table: Table, player: Player | None) -> tuple[AckFacts, Update | None]:
    """Carries out a request. Returns the fields to add to its acknowledgement, and the table's update if
    there is one.
    """
    if request.type not in CLIENT_MESSAGES:
        message = _("There is no message of the type %(type)s.") % {"type": repr(request.type[:40])}
        raise Malformed("unknown_type", message)
    if player is None:
        raise Illegal("not_signed_in", _("Give your name first."))
    if request.type == "seed":
        seeds.submit(seed_submission(request, table, player))
        return {}, None
    if request.type == "chat":
        chat.say(table.pk, player, codec.decode(Chat, request.fields).text, request.id)
        return {}, None
    if request.type == "react":
        reactions.react(table.pk, player, codec.decode(React, request.fields).reaction, request.id)
        return {}, None
    if request.type == "present":
        presence.note_seen(presence.Occasion(table.pk, player.pk, codec.decode(Present, request.fields).occasion))
        return {}, None
    if request.type in ("wallet", "refill"):
        return {"balance": wallets.refill(player) if request.type == "refill" else wallets.balance(player)}, None
    command = command_of(request, player)
    if table.kind == Table.Kind.HOUSE and isinstance(command, commands.Sit):
        wallets.balance(player)
    if table.kind == Table.Kind.HOME and isinstance(command, commands.Reserve | commands.Sit | commands.Wait):
        command = replace(command, by=merges_of(NightId(table=table.pk)).person(player))
    outcome = perform(table.pk, command, request.id)
    return {"version": outcome.stored.version}, outcome.update


def seed_submission(request: Request, table: Table, player: Player) -> seeds.SeedSubmission:
    return seeds.SeedSubmission(table.pk, player.person.id, seeds.checked(codec.decode(Offer, request.fields)))


def command_of(request: Request, player: Player) -> commands.Command:
    """Builds the engine's command. The server fills in the sender and the available bots, and refuses them from a
    client.
    """
    supplied: dict[str, Any] = {"by": codec.encode(player.person)}
    if request.type == "add_bot":
        supplied["bots"] = [codec.encode(bot) for bot in players.bots()]
    if request.type in ("remove", "let_back", "mute"):
        people = Player.objects.filter(pk=as_id(str(request.fields.get("player"))) or 0, is_bot=False)
        supplied["player_name"] = next(
            (each.username for each in people if each.person.id == request.fields["player"]), ""
        )
    for name in request.fields.keys() & SERVER_FIELDS:
        raise Malformed("bad_field", _("The field %(name)s is unknown.") % {"name": repr(name)}, field=name)
    if request.type == "act" and request.fields.get("cards") is not None:
        supplied["cards"] = parse_cards(request.fields["cards"])
    return codec.decode(COMMANDS[request.type], request.fields | supplied)
