"""Telling every web process what has been committed. If that fails, sockets catch up from the database."""

from collections.abc import Mapping
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from tables.shared import redis_client

# All tables share one group. With a subscription for each table, many sockets connecting at once would queue to
# subscribe.
GROUP = "site"

Message = Mapping[str, object]


def to_table(table_id: int, message: Message) -> None:
    to_tables({table_id: message})


def to_tables(messages: Mapping[int, Message]) -> None:
    if messages:
        to_site({"type": "tables", "messages": list(messages.items())})


def to_site(message: Message, group: str = GROUP) -> None:
    """Publishes to the channel layer's group directly, because the layer's own `group_send` needs an event loop."""
    layer: Any = get_channel_layer()
    prefix = settings.CHANNEL_LAYERS["default"]["CONFIG"]["prefix"]  # type: ignore[index]
    redis_client.ask(lambda redis: redis.publish(f"{prefix}__group__{group}", layer.serialize(message)))
