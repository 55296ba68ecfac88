"""Names and amounts, in a format that has no quoting."""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from engine.history.played import PlayedHand

# Parsers search each line for these marks and phrases, wherever they stand.
_MARKS = re.compile(r'[:\[\]*|#"]')
_PHRASES = re.compile(
    r"PokerStars|Dealt to|Uncalled bet|returned to|(?:Total|Main|Side) pot|Hand (?:was|cancelled)|Table '|Limit\b"
    r"|\d-max|in chips|the (?:ante|button|tournament)|\((?:button|small|big)|stands pat|sits out|cashed out"
    r"| (?:collected|showed|mucked|folded|said|wins)\b"
)


class Wording(NamedTuple):
    names: dict[int, str]  # By seat.
    amount: Callable[[int], str]

    @classmethod
    def of(cls, hand: PlayedHand) -> Self:
        names: dict[int, str] = {}
        for seat, player in hand.players.items():
            name = _player_name(player.name)
            names[seat] = f"{name}~{seat + 1}" if name in names.values() else name
        return cls(names, str if hand.tournament else dollars(hand.decimals))


def dollars(decimals: int) -> Callable[[int], str]:
    """Returns a function that writes chips like $3 and $3.50."""
    unit = 10**decimals
    return lambda chips: f"${chips // unit}.{chips % unit * 100 // unit:02}" if chips % unit else f"${chips // unit}"


def bracketed(cards: Iterable[str]) -> str:
    return f"[{' '.join(cards)}]"


@lru_cache(maxsize=1024)
def table_name(name: str) -> str:
    return _escaped(name.replace("'", "’")).replace("PokerStars", "Poker_Stars")


@lru_cache(maxsize=1024)
def _player_name(name: str) -> str:
    """Trackers know a player by name alone. A name that had to be changed gets a hash of itself, to stay distinct."""
    escaped = _escaped(name)
    return name if escaped == name and not _PHRASES.search(name) else f"{escaped}~{_tag(name)}"


def _escaped(name: str) -> str:
    printable = "".join([character if character.isprintable() else " " for character in name])
    bare = _MARKS.sub("_", " ".join(printable.split())) or "_"
    return re.sub("[ -]", "_", bare) if _PHRASES.search(bare) else bare


def _tag(name: str) -> str:
    return f"{zlib.crc32(name.encode(errors='replace')) & 0xFFFF:04x}"
