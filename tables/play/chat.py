"""Chat at a table."""

import unicodedata

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.access.tables import chat_refusal
from tables.models import ChatMessage, Player, Table
from tables.models.chat import MAX_CHAT_LENGTH
from tables.shared import broadcast, clock
from tables.shared.protocol import ChatLine, ChatLineMessage
from tables.shared.transactions import advisory_lock

MAX_MESSAGES = 8
PER_MS = 10_000

# These would let a message reverse the text around it.
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def say(table_id: int, player: Player, text: str, command_id: str = "") -> None:
    text = "".join(
        c for c in " ".join(text.split()) if unicodedata.category(c) != "Cc" and c not in _DIRECTION_OVERRIDES
    )
    if not 0 < len(text) <= MAX_CHAT_LENGTH:
        reason = _("A message has from 1 to %(most)s characters.") % {"most": MAX_CHAT_LENGTH}
        raise Malformed("bad_text", reason, maximum=MAX_CHAT_LENGTH)
    now = clock.now()
    with transaction.atomic():
        advisory_lock(f"chat of {player.pk}")
        if refusal := chat_refusal(table_id, player, clock.as_datetime(now)):
            raise refusal
        said = ChatMessage.objects.filter(table=table_id, player=player)
        if command_id and said.filter(command_id=command_id).exists():
            raise Illegal("duplicate", _("That message has been sent already."))
        if said.filter(at__gt=clock.as_datetime(now - PER_MS)).count() >= MAX_MESSAGES:
            limit = {"most": MAX_MESSAGES, "seconds": PER_MS // 1000}
            raise Illegal("rate_limited", _("Slow down: at most %(most)s messages in %(seconds)s seconds.") % limit)
        message = ChatMessage.objects.create(
            table_id=table_id, player=player, text=text, at=clock.as_datetime(now), command_id=command_id
        )
    broadcast.to_table(table_id, ChatLineMessage(type="chat", line=chat_line(message)))


BACKLOG = 50


def chat_line(message: ChatMessage) -> ChatLine:
    return {
        "id": message.pk,
        "player": str(message.player_id),
        "name": message.player.username,
        "text": message.text,
        "at": round(message.at.timestamp() * 1000),
    }


def recent_chat(table_ids: list[int]) -> dict[int, list[ChatLine]]:
    """The latest lines at each of the tables that has any."""
    said = ChatMessage.objects.filter(table=OuterRef("pk"))
    with_chat = Table.objects.filter(Exists(said), pk__in=table_ids).values_list("pk", flat=True)
    latest = ChatMessage.objects.select_related("player").order_by("-at", "-pk")
    return {pk: [chat_line(message) for message in reversed(latest.filter(table=pk)[:BACKLOG])] for pk in with_chat}
