"""Building the frame that one viewer is sent."""

import orjson

from engine.events import NOBODY, seen_by
from tables.access.tables import may_watch
from tables.models import Player
from tables.play.updates import Packed, Update


def events_for(viewer: str | None, events: list[Packed]) -> bytes:
    """The JSON list of the events that the viewer may see."""
    return b"[%b]" % b",".join([event["json"] for event in seen_by(viewer, events)])


def frame(update: Update, viewer: Player | None, card_viewer: str | None) -> bytes:
    """Returns the members of a JSON object, without its braces. The frame shows the hole cards of `card_viewer`."""
    if may_watch(update.watchers, viewer):
        events, view = events_for(card_viewer, update.events), update.public_json
    else:
        events, view = b"[]", update.json_without_play
    parts = (update.since, update.version, events, view[:-1], orjson.dumps(update.own.get(card_viewer or NOBODY)))
    return b'"since":%d,"version":%d,"events":%b,"view":%b,"me":%b}' % parts
