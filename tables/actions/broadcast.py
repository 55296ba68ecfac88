"""Telling every web process what has been committed. If that fails, sockets catch up from the database."""

from collections.abc import Mapping
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from tables import volatile

SITE_GROUP = "site"

Message = Mapping[str, object]


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def to_table(table_id: int, message: Message) -> None:
    to_tables({table_id: message})


def to_tables(messages: Mapping[int, Message]) -> None:
    _publish({table_group(table_id): message for table_id, message in messages.items()})


def to_site(message: Message) -> None:
    _publish({SITE_GROUP: message})


def _publish(messages: Mapping[str, Message]) -> None:
    """To the channel layer's groups. Its own `group_send` needs an event loop, and a round trip a message."""
    layer: Any = get_channel_layer()
    prefix = settings.CHANNEL_LAYERS["default"]["CONFIG"]["prefix"]  # type: ignore[index]
    packed = {f"{prefix}__group__{group}": layer.serialize(message) for group, message in messages.items()}
    if packed:
        volatile.ask(lambda redis: [redis.publish(channel, data) for channel, data in packed.items()])
