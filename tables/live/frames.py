"""Building the frame that one viewer is sent."""

from engine.events import NOBODY, seen_by
from tables.play.updates import Packed, Update


def events_for(viewer: str | None, events: list[Packed]) -> bytes:
    """The JSON list of the events that the viewer may see."""
    return b"[%b]" % b",".join([event["json"] for event in seen_by(viewer, events)])


def frame(update: Update, viewer: str | None) -> bytes:
    """Returns the members of the frame's JSON object, without the enclosing braces."""
    me = update["own"].get(viewer or NOBODY, b"null")
    parts = (update["since"], update["version"], events_for(viewer, update["events"]), update["public"][:-1], me)
    return b'"since":%d,"version":%d,"events":%b,"view":%b,"me":%b}' % parts
