"""What the dealer and a checker must agree on: the hashes, the manifest and the order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from typing import NamedTuple

FORMAT = "fair-deal-1"

is_hash = re.compile("[0-9a-f]{64}").fullmatch


class Pledged(NamedTuple):
    seat: int
    player: str
    pledge: str | None


@dataclass(frozen=True)
class Manifest:
    table: int
    hand: int
    game: str
    button: int | None
    deck: str
    seats: tuple[Pledged, ...]
    abandoned: tuple[str, ...]

    def digest(self) -> str:
        heading = (self.table, self.hand, self.game, self.button, self.deck)
        seats = [field for seat in self.seats for field in seat]
        return _hash("manifest", *heading, len(self.seats), *seats, len(self.abandoned), *self.abandoned)


def pledge_of(table: int, player: str, seed: str) -> str:
    return _hash("pledge", table, player, seed)


# These two run a hundred times a hand, so they join their own fields.
def slot_hash(slot: int, card: str, salt: str) -> str:
    return sha256(f"{FORMAT} slot {slot} {card} {salt}".encode()).hexdigest()


def card_hash(slot: int, card: str, salt: str) -> str:
    return sha256(f"{FORMAT} card {card} {slot} {salt}".encode()).hexdigest()


def deck_hash(slots: Sequence[str], cards: Sequence[str]) -> str:
    return _hash("deck", " ".join([*slots, *cards]))


def key_of(digest: str, seeds: Sequence[str | None]) -> str:
    return _hash("order", digest, *seeds)


def fingerprint_of(key: str) -> str:
    digits = _hash("fingerprint", key)
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def order_of(key: str, size: int) -> list[int]:
    """The slot that is dealt at each position. Bytes that would favour the low numbers are thrown away."""
    order, stream = list(range(size)), _stream(key)
    for last in range(size - 1, 0, -1):
        fair_below = 256 - 256 % (last + 1)
        while (byte := next(stream)) >= fair_below:
            pass
        other = byte % (last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def _stream(key: str) -> Iterator[int]:
    for block in count():
        yield from bytes.fromhex(_hash("draw", key, block))


def _hash(*fields: str | int | None) -> str:
    return sha256(" ".join([FORMAT, *["-" if field is None else str(field) for field in fields]]).encode()).hexdigest()
