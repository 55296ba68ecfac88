"""The messages of a table's socket, which docs/protocol.md describes.

After a change here, run `python -m scripts.protocol_types`. That script imports this module, so it uses no Django.
"""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from engine.events import TableEvent
from engine.table import View, commands
from engine.table.state import Offer

TableKind = Literal["house", "home", "tournament"]


class TableView(View):
    halted: bool
    hidden: NotRequired[bool]  # The host allows no spectators, so this view leaves out the play.


class TableName(TypedDict):
    id: int
    name: str
    kind: TableKind
    public: bool


class Person(TypedDict):
    id: str
    name: str


class ChatLine(TypedDict):
    id: int
    player: str
    name: str
    text: str
    at: int


class NoticeView(TypedDict):
    id: int
    text: str


class AvatarView(TypedDict):
    emoji: str
    colour: str


class HelloMessage(TypedDict):
    type: Literal["hello"]
    protocol: int
    release: str
    table: TableName
    you: Person | None
    log: list[TableEvent]
    chat: list[ChatLine]
    avatars: dict[str, AvatarView]
    voice_call: bool
    notice: NoticeView | None


class FrameMessage(TypedDict):
    type: Literal["frame"]
    now: int
    since: int
    version: int
    events: list[TableEvent]
    view: TableView


class ChangeMessage(TypedDict):
    """Protocol 2 sends this in place of most frames."""

    type: Literal["change"]
    now: int
    version: int
    events: list[TableEvent]
    own_events: NotRequired[list[list[Any]]]
    view: dict[str, object]
    me: NotRequired[object]


class AckFacts(TypedDict, total=False):
    version: int
    balance: int


class AckMessage(AckFacts):
    type: Literal["ack"]
    id: str


class RefusedMessage(TypedDict):
    type: Literal["refused"]
    id: str | None
    code: str
    message: str
    context: dict[str, object]


class ChatLineMessage(TypedDict):
    type: Literal["chat"]
    line: ChatLine


class ReactionMessage(TypedDict):
    type: Literal["reaction"]
    player: str
    reaction: str


class AvatarsMessage(TypedDict):
    type: Literal["avatars"]
    avatars: dict[str, AvatarView]


class VoiceCallMessage(TypedDict):
    type: Literal["voice_call"]
    pinned: bool


class PresenceCheckMessage(TypedDict):
    type: Literal["presence_check"]
    player: str
    occasion: str


class NoticeMessage(TypedDict):
    type: Literal["notice"]
    notice: NoticeView | None


class LinkMessage(TypedDict):
    type: Literal["link"]
    key: str
    path: str


class RemovedMessage(TypedDict):
    type: Literal["removed"]


class PingMessage(TypedDict):
    type: Literal["ping"]
    version: int
    now: int
    stalled: bool


ServerMessage = (
    HelloMessage
    | FrameMessage
    | ChangeMessage
    | AckMessage
    | RefusedMessage
    | ChatLineMessage
    | ReactionMessage
    | AvatarsMessage
    | VoiceCallMessage
    | PresenceCheckMessage
    | NoticeMessage
    | LinkMessage
    | RemovedMessage
    | PingMessage
)


@dataclass(frozen=True)
class Chat:
    text: str


@dataclass(frozen=True)
class React:
    reaction: str


@dataclass(frozen=True)
class Present:
    occasion: str


COMMANDS = commands.by_name(commands.PlayerCommand, commands.HostCommand)
# The record that the fields of each type of client message are decoded into, or None if it has no fields.
CLIENT_MESSAGES: dict[str, type | None] = {
    **COMMANDS,
    "seed": Offer,
    "chat": Chat,
    "react": React,
    "present": Present,
    "wallet": None,
    "refill": None,
}
# The server fills in these fields of a command, and refuses them from a client.
SERVER_FIELDS = ("by", "bots", "player_name")
