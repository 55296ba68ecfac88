"""Protocol 2's `change` message: what differs between two updates, worked out once for all of a table's sockets."""

from contextlib import suppress
from typing import Any

import orjson
from django.utils.functional import cached_property

from engine.events import seen_by
from tables.live.frames import events_for
from tables.live.outbox import Tail
from tables.play.updates import Update

_HEAD = b'{"type":"change",'


class _KeysDiffer(Exception):
    """A difference neither adds nor removes a key."""


def difference(old: Any, new: Any) -> Any:
    """What turns `old` into `new`. Of an object, or a list of objects, it has only the keys or places that differ."""
    if type(new) is dict and type(old) is dict:
        if old.keys() != new.keys():
            raise _KeysDiffer
        return {key: difference(was, now) for key, now in new.items() if now is not (was := old[key]) and now != was}
    if type(new) is list and type(old) is list and len(new) == len(old) and dict in map(type, new):
        with suppress(_KeysDiffer):
            return {
                str(at): difference(was, now)
                for at, now in enumerate(new)
                if now is not (was := old[at]) and now != was
            }
    return new


class Change:
    """Each viewer's message is a head that is their own, followed by a tail that is the same for everyone.

    Only the tail is compressed, so that is done once, and a message's size tells nothing of a player's cards.
    """

    def __init__(self, before: Update, after: Update, now: int) -> None:
        self._before, self._after, self._now = before, after, now
        after.reuse_views(before)  # What is reused also needs no comparing.
        self._audiences = {event["audience"] for event in after.events}

    def follows(self, shown: Update | None) -> bool:
        before = self._before
        return shown is before or (shown is not None and (shown.public, shown.own) == (before.public, before.own))

    @cached_property
    def tail(self) -> Tail | None:
        """None if a difference cannot describe this change."""
        after = self._after
        try:
            view = difference(self._before.public, after.public)
        except _KeysDiffer:
            return None
        facts = (after.version, self._now, events_for(None, after.events), orjson.dumps(view))
        return Tail(b'"version":%d,"now":%d,"events":%b,"view":%b}' % facts)

    def head_for(self, player: str | None) -> bytes:
        if player is None:
            return _HEAD
        head = _HEAD
        old, new = self._before.own.get(player), self._after.own.get(player)
        if old is not new and old != new:
            head += b'"me":%b,' % orjson.dumps(difference(old, new))
        if player in self._audiences:
            seen = enumerate(seen_by(player, self._after.events))
            own = [b"[%d,%b]" % (place, event["json"]) for place, event in seen if event["audience"]]
            head += b'"own_events":[%b],' % b",".join(own)
        return head
