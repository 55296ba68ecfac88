"""Shuffling."""

import hashlib
import os
import random
from collections.abc import Callable
from dataclasses import field
from math import factorial

from engine.cards import Cards
from engine.records import Record, record


@record
class Deck(Record):
    cards: Cards = field(repr=False)
    # The secret orders the discards if the deck runs out. If it were public, players could trace their discards.
    secret: str = field(repr=False)


Shuffle = Callable[[Cards], Deck]

_system_random = random.SystemRandom()


def shuffle(pack: Cards) -> Deck:
    """Every order is equally likely, by the operating system's randomness."""
    return Deck(arrangement(pack, _system_random.randrange(factorial(len(pack)))), os.urandom(32).hex())


def seeded_shuffle(seed: int | str) -> Shuffle:
    """The same run of decks every time, for tests and experiments."""
    source = random.Random(seed)
    return lambda pack: Deck(arrangement(pack, source.randrange(factorial(len(pack)))), source.randbytes(32).hex())


def reshuffle(discards: Cards, secret: str) -> Deck:
    def digest(text: str) -> str:
        return hashlib.sha256(f"{secret} {text}".encode()).hexdigest()

    return Deck(tuple(sorted(discards, key=digest)), digest("next"))


def arrangement(pack: Cards, number: int) -> Cards:
    """Each number below `len(pack)!` names one order, so a single random draw shuffles the whole pack."""
    rest = list(pack)
    order = []
    for size in range(len(pack), 0, -1):
        number, place = divmod(number, size)
        order.append(rest.pop(place))
    return tuple(order)
