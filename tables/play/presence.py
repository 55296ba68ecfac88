"""Finding out whether a player is looking at a table, before they are sent a notification.

The worker asks the player's pages, and one that is visible answers. So no page reports anything unless it is asked, and
a phone that has frozen or lost its connection counts as not looking. Without Redis, nobody is asked or notified.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from redis.client import Pipeline

from engine.errors import Malformed
from tables.shared import broadcast, clock, redis_client
from tables.shared.protocol import PresenceCheckMessage

ANSWER_MS = 1_500
KEPT_SECONDS = 600  # An occasion is forgotten this long after it was last checked.

# The key holds the time at which the pages were asked, and then "settled".
_CHECK = """
    local asked, step = redis.call('get', KEYS[1]), 'wait'
    if not asked then
        redis.call('set', KEYS[1], ARGV[1])
        step = 'ask'
    elseif asked ~= 'settled' and tonumber(ARGV[1]) - tonumber(asked) >= tonumber(ARGV[2]) then
        redis.call('set', KEYS[1], 'settled')
        step = 'absent'
    end
    redis.call('expire', KEYS[1], ARGV[3])
    return step
"""


class Occasion(NamedTuple):
    """Something at a table that a player should hear of once."""

    table: int
    player: int
    name: str

    @property
    def key(self) -> str:
        return f"pokersite:presence:{self.table}:{self.player}:{self.name}"


def unseen(occasions: Sequence[Occasion]) -> list[Occasion]:
    """Asks about the new occasions, and returns those that no page has answered for in time. Each is returned once."""

    def queue(redis: Pipeline) -> None:
        for occasion in occasions:
            redis.eval(_CHECK, 1, occasion.key, clock.now(), ANSWER_MS, KEPT_SECONDS)

    steps = list(zip(occasions, redis_client.ask(queue) or [], strict=False))
    for table, player, name in (occasion for occasion, step in steps if step == b"ask"):
        broadcast.to_table(table, PresenceCheckMessage(type="presence_check", player=str(player), occasion=name))
    return [occasion for occasion, step in steps if step == b"absent"]


def note_seen(occasion: Occasion) -> None:
    if not re.fullmatch("[a-z0-9 ]{1,64}", occasion.name):
        raise Malformed("bad_field", _("Send back the occasion that you were asked about."), field="occasion")
    redis_client.ask(lambda redis: redis.set(occasion.key, "settled", ex=KEPT_SECONDS, xx=True))
