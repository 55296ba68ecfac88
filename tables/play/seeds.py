"""Players' pledges and seeds, held in Redis until the table reads them. If Redis loses one, it counts as missing and
the deal goes ahead.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from redis.client import Pipeline

from engine.errors import Illegal, Malformed
from engine.fairness.scheme import Manifest, is_hash
from engine.table.state import Offer, Offers
from tables.play.snapshots import load
from tables.shared import redis_client

KEEP_SECONDS = 60 * 60


class SeedSubmission(NamedTuple):
    table_id: int
    player: str
    offer: Offer


def checked(offer: Offer) -> Offer:
    if offer == Offer():
        raise Malformed("bad_field", _("Send a pledge, a seed or both."), field="pledge")
    offer = Offer(*(digits and digits.lower() for digits in offer))
    for name, digits in offer._asdict().items():
        if digits is not None and not is_hash(digits):
            message = _("A seed is 64 hex digits.") if name == "seed" else _("A pledge is 64 hex digits.")
            raise Malformed("bad_field", message, field=name)
    return offer


def submit(submission: SeedSubmission) -> None:
    if load(submission.table_id).state.seat_of(submission.player) is None:
        raise Illegal("not_seated", _("Only a player with a seat takes part in the shuffle."))
    keep([submission])


def keep(batch: Sequence[SeedSubmission]) -> list[None]:
    """Stores pledges and seeds. The caller must already have checked that each player has a seat."""

    by_table: defaultdict[int, dict[Any, str]] = defaultdict(dict)
    for table_id, player, offer in batch:
        by_table[table_id] |= {
            f"{player} {name}": digits for name, digits in zip(offer._fields, offer, strict=True) if digits
        }

    def queue(redis: Pipeline) -> None:
        for table_id, fields in by_table.items():
            redis.hset(_key(table_id), mapping=fields)
            redis.expire(_key(table_id), KEEP_SECONDS)

    redis_client.ask(queue)
    return [None] * len(batch)


class OfferReader:
    """Reads the offers at several tables in one round trip, when the first of them is sealed or dealt."""

    def __init__(self, table_ids: Iterable[int] = ()) -> None:
        self._expected = set(table_ids)
        self._fetched: dict[int, dict[bytes, bytes]] = {}

    def at(self, table_id: int) -> Offers:
        return Offers(table_id, lambda: self._read(table_id))

    def _read(self, table_id: int) -> dict[str, Offer]:
        if table_id not in self._fetched:
            wanted = [*{table_id, *self._expected} - self._fetched.keys()]
            found = redis_client.ask(lambda redis: [redis.hgetall(_key(each)) for each in wanted])
            self._fetched |= zip(wanted, found or [{}] * len(wanted), strict=True)
        sent: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for field, digits in self._fetched[table_id].items():
            player, name = field.decode().split()
            sent[player][name] = digits.decode()
        return {player: Offer(**parts) for player, parts in sent.items()}


def spend(manifests: Iterable[Manifest]) -> None:
    """Deletes the pledges that these manifests used. Call it before broadcasting them: each seed is about to be
    revealed, so its pledge must not be used again.
    """
    spent = {each.table: [f"{seat.player} pledge" for seat in each.seats if seat.pledge] for each in manifests}
    if any(spent.values()):
        redis_client.ask(lambda redis: [redis.hdel(_key(table), *fields) for table, fields in spent.items() if fields])


def _key(table_id: int) -> str:
    return f"pokersite:seeds:{table_id}"
