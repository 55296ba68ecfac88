"""Telling the web processes what has been committed. If that fails, sockets catch up from the database."""

from collections.abc import Mapping

import msgpack
from django.conf import settings

from tables.shared import redis_client

SITE = "site"

Message = Mapping[str, object]


def channel(group: str | int) -> str:
    """The Redis channel of a group. Each table is a group, named by its id, so a process hears only its own tables."""
    return f"{settings.BROADCAST_PREFIX}:{group}"


def to_table(table_id: int, message: Message) -> None:
    to_tables({table_id: message})


def to_tables(messages: Mapping[int, Message]) -> None:
    _publish({channel(table_id): message for table_id, message in messages.items()})


def to_site(message: Message, group: str = SITE) -> None:
    _publish({channel(group): message})


def note_missed() -> None:
    """Has every web process compare its tables with the database, since a commit may have gone unannounced."""
    to_site({"type": "missed"})


redis_client.on_return.append(note_missed)


def _publish(messages: Mapping[str, Message]) -> None:
    if messages:
        redis_client.ask(lambda redis: [redis.publish(name, msgpack.packb(each)) for name, each in messages.items()])
