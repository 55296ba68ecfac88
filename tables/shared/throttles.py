"""Rate limits. They are counted in Redis. While Redis is down, each process counts for itself."""

import hashlib
import ipaddress
import logging
import math
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from redis.client import Pipeline

from engine.errors import Illegal
from tables.shared import redis_client

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MINUTE, HOUR = 60, 3600

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Limit:
    """Allows `most` uses in each window of `seconds`. A window opens with its first use."""

    what: str
    refusal: "StrOrPromise"
    most: int
    seconds: int
    # If this is true, `most` is multiplied by the number of people who may share an address.
    is_by_address: bool = False
    _here: Counter[str] = field(default_factory=Counter)
    _here_until: float = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def spend(self, who: object) -> None:
        """Counts one use, and raises `Illegal` if it is over the limit."""
        key = self._key(who)

        def queue(redis: Pipeline) -> None:
            redis.incr(key)
            redis.eval(_EXPIRE_ONCE, 1, key, self.seconds)

        answers = redis_client.ask(queue)
        self._judge(*(answers or self._count_here(key)))

    def spend_here(self, who: object) -> None:
        """Counts one use in this process only, for callers that cannot wait for Redis."""
        self._judge(*self._count_here(self._key(who)))

    def forgive(self, who: object) -> None:
        key = self._key(who)
        self._here.pop(key, None)
        redis_client.ask(lambda redis: redis.delete(key))

    def _key(self, who: object) -> str:
        subject = network_of(str(who)) if self.is_by_address else who
        return f"pokersite:limit:{hashlib.sha256(f'{self.what} {self.seconds} {subject}'.encode()).hexdigest()[:32]}"

    def _count_here(self, key: str) -> tuple[int, int]:
        with self._lock:
            if (now := time.monotonic()) >= self._here_until:
                self._here, self._here_until = Counter(), now + self.seconds
            self._here[key] += 1
            return self._here[key], math.ceil(self._here_until - now)

    def _judge(self, count: int, left: int) -> None:
        most = self.most * (settings.CROWD if self.is_by_address else 1)
        if count <= most:
            return
        if count == most + 1:
            log.warning("A limit was reached.", extra={"event": "throttled", "limit": self.what})
        raise Illegal("rate_limited", f"{self.refusal} {_when_to_retry(left)}", maximum=most, retry_after=max(left, 1))


def _when_to_retry(seconds: int) -> str:
    if seconds <= 90:
        words = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", seconds)
        return words % {"count": seconds}
    minutes = math.ceil(seconds / MINUTE)
    return ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes) % {"count": minutes}


# This script stands in for the NX option of EXPIRE, which needs Redis 7.
_EXPIRE_ONCE = """
    if redis.call('ttl', KEYS[1]) < 0 then redis.call('expire', KEYS[1], ARGV[1]) end
    return redis.call('ttl', KEYS[1])
"""


def network_of(address: str) -> str:
    """Returns the address to count by. All the addresses of an IPv6 /64 count as one, because one home has them all."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)


NEW_GUESTS = Limit("new guests", _("Too many new guests from your network."), 4, HOUR, is_by_address=True)
SIGN_UPS = Limit("sign-ups", _("Too many sign-ups from your network."), 3, HOUR, is_by_address=True)
LOGINS = Limit("logins", _("Too many logins from your network."), 4, 5 * MINUTE, is_by_address=True)
# The first limit is by name and address together, so that nobody can lock a player out from one address. The second is
# by name alone, against an attack from many addresses.
PASSWORD_TRIES = Limit("wrong passwords", _("Too many wrong passwords."), 10, 5 * MINUTE)
PASSWORD_TRIES_ANYWHERE = Limit("wrong passwords", _("Too many wrong passwords."), 300, HOUR)
CODE_TRIES = Limit("wrong codes", _("Too many wrong codes."), 10, 15 * MINUTE)
CLAIMS = Limit("requests for a place", _("Too many requests for a place."), 5, HOUR)
CLAIMS_NEARBY = Limit(
    "requests for places", _("Too many requests for places from your network."), 1, HOUR, is_by_address=True
)
NEW_GAMES = Limit("new games", _("Too many new games."), 60, HOUR)
NEW_GAMES_NEARBY = Limit("games opened", _("Too many games opened from your network."), 3, HOUR, is_by_address=True)
CALCULATIONS = Limit("calculations", _("Too many calculations from your network."), 5, 5 * MINUTE, is_by_address=True)
MOVES_PLAYED_ON = Limit("moves", _("Too many moves."), 200, MINUTE)
NEW_WEBHOOKS = Limit("new webhooks", _("Too many new webhooks."), 10, HOUR)
DOWNLOADS = Limit("downloads", _("Too many downloads."), 10, HOUR)
UPLOADS = Limit("uploads", _("Too many uploads."), 30, HOUR)
REACTIONS = Limit("reactions", _("Too many reactions."), 4, 10)
PINNED_CALLS = Limit("changes to a voice call", _("Too many changes to a voice call."), 10, MINUTE)
SUBSCRIPTIONS = Limit("requests for notifications", _("Too many requests for notifications."), 30, MINUTE)
CONNECTIONS = Limit("connections", _("Too many connections from your network."), 30, MINUTE, is_by_address=True)
CALLS = {
    "read": Limit("requests", _("Too many requests."), 1_200, MINUTE),
    "play": Limit("requests to play", _("Too many requests to play."), 3_000, MINUTE),
    "export": Limit("exports", _("Too many exports."), 240, MINUTE),
}
