"""Rate limits. They are counted in Redis. While Redis is down, each process counts for itself."""

import hashlib
import ipaddress
import logging
import math
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

from django.conf import settings
from redis.client import Pipeline

from engine.errors import Illegal
from tables.shared import redis_client

MINUTE, HOUR = 60, 3600

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Limit:
    """Allows `most` uses in each window of `seconds`. A window opens with its first use."""

    what: str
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
        wait = f"{left} seconds" if left <= 90 else f"{math.ceil(left / MINUTE)} minutes"
        source = " from your network" if self.is_by_address else ""
        message = f"Too many {self.what}{source}. Try again in {wait}."
        raise Illegal("rate_limited", message, maximum=most, retry_after=max(left, 1))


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


NEW_GUESTS = Limit("new guests", 4, HOUR, is_by_address=True)
SIGN_UPS = Limit("sign-ups", 3, HOUR, is_by_address=True)
LOGINS = Limit("logins", 4, 5 * MINUTE, is_by_address=True)
# The first limit is by name and address together, so that nobody can lock a player out from one address. The second is
# by name alone, against an attack from many addresses.
PASSWORD_TRIES = Limit("wrong passwords", 10, 5 * MINUTE)
PASSWORD_TRIES_ANYWHERE = Limit("wrong passwords", 300, HOUR)
CODE_TRIES = Limit("wrong codes", 10, 15 * MINUTE)
CLAIMS = Limit("requests for a place", 5, HOUR)
CLAIMS_NEARBY = Limit("requests for places", 1, HOUR, is_by_address=True)
NEW_GAMES = Limit("new games", 60, HOUR)
NEW_GAMES_NEARBY = Limit("games opened", 3, HOUR, is_by_address=True)
CALCULATIONS = Limit("calculations", 5, 5 * MINUTE, is_by_address=True)
MOVES_PLAYED_ON = Limit("moves", 200, MINUTE)
NEW_WEBHOOKS = Limit("new webhooks", 10, HOUR)
DOWNLOADS = Limit("downloads", 10, HOUR)
UPLOADS = Limit("uploads", 30, HOUR)
REACTIONS = Limit("reactions", 4, 10)
PINNED_CALLS = Limit("changes to a voice call", 10, MINUTE)
SUBSCRIPTIONS = Limit("requests for notifications", 30, MINUTE)
CONNECTIONS = Limit("connections", 30, MINUTE, is_by_address=True)
CALLS = {
    "read": Limit("requests", 1_200, MINUTE),
    "play": Limit("requests to play", 3_000, MINUTE),
    "export": Limit("exports", 240, MINUTE),
}
