"""Cards. Inside the engine a card is its canonical text, such as `As`, `Th` or `Jo1`."""

import re
import reprlib
from collections.abc import Iterable
from typing import Literal, Self

from engine.amounts import format_number
from engine.errors import Malformed
from engine.language import gettext as _

Cards = tuple[str, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
UNKNOWN = "??"

JACK, QUEEN, KING, ACE, JOKER = range(11, 16)
CLUBS, DIAMONDS, HEARTS, SPADES, NO_SUIT = range(5)

STANDARD: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
SHORT_DECK: Cards = STANDARD[STANDARD.index("6c") :]
JOKERS: Cards = ("Jo1", "Jo2")
WITH_JOKERS: Cards = STANDARD + JOKERS

RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
MAX_TEXT = 2_000

_SYMBOLS = "♣♦♥♠"
_HOLLOW_SYMBOLS = "♧♢♡♤"
_RANK = {card: 2 + RANKS.index(card[0]) for card in STANDARD} | dict.fromkeys(JOKERS, JOKER)
_SUIT = {card: SUITS.index(card[1]) for card in STANDARD} | dict.fromkeys(JOKERS, NO_SUIT)

# Phones follow a suit symbol with a variation selector, and editors start a file with a byte-order mark.
_INVISIBLE = str.maketrans("", "", "\ufe0e\ufe0f\ufeff")
_SEPARATOR = r"\s,;\[\]"
_CARD = rf"[a-z0-9]{{1,5}}_of_[a-z]{{4,7}}?s|jo[12]|\?\?|(?:10|[2-9tjqka])[{SUITS}{_SYMBOLS}{_HOLLOW_SYMBOLS}]"
_CARD_OR_JUNK = re.compile(rf"(?i){_CARD}|[^{_SEPARATOR}]+")


def _spellings(card: str) -> Iterable[str]:
    yield card.lower()
    if card in JOKERS:
        return
    suit = _SUIT[card]
    figures = ("t", "10") if card[0] == "T" else (card[0].lower(),)
    for figure in figures:
        yield from (figure + mark for mark in (SUITS[suit], _SYMBOLS[suit], _HOLLOW_SYMBOLS[suit]))
    for rank in (*figures, RANK_WORDS[_RANK[card] - 2]):
        yield f"{rank}_of_{SUIT_WORDS[suit]}"


_CANONICAL = {spelling: card for card in WITH_JOKERS for spelling in _spellings(card)}


rank_of = _RANK.__getitem__
"""From 2 to 14, the ace. A joker is 15."""
suit_of = _SUIT.__getitem__
"""Clubs 0, diamonds 1, hearts 2, spades 3: the order that breaks ties. A joker is `NO_SUIT`."""


def parse_cards(cards: str | Iterable[str], *, unknown: bool = False) -> Cards:
    """Read `"AsKd"`, `"as, 10h"` or a list of cards. With `unknown`, `??` stands for a card that nobody has seen."""
    if isinstance(cards, str):
        if len(cards) > MAX_TEXT:
            message = _("Cards are at most %(most)s characters of text.") % {"most": format_number(MAX_TEXT)}
            raise Malformed("unknown_card", message)
        cards = _CARD_OR_JUNK.findall(cards if cards.isascii() else cards.translate(_INVISIBLE))
    elif not isinstance(cards, Iterable):
        raise Malformed("unknown_card", _("Cards are text or a list, not %(type)s.") % {"type": type(cards).__name__})
    read: list[str] = []
    for text in cards:
        if type(text) is str and text in _RANK:
            card = text
        else:
            card = UNKNOWN if unknown and text == UNKNOWN else _parse_card(text)
        if card != UNKNOWN and card in read:
            raise Malformed("duplicate_card", _("%(card)s appears twice.") % {"card": card}, card=card)
        read.append(card)
    return tuple(read)


def _parse_card(text: object) -> str:
    if isinstance(text, str):
        card = _CANONICAL.get(text.lower()) or _CANONICAL.get(text.translate(_INVISIBLE).strip().lower())
        if card:
            return card
    shown = text[:40] if isinstance(text, str) else reprlib.repr(text)  # `str` would overflow on deep nesting.
    message = _("%(typed)s is not a card. Write a rank and a suit, as in As or 10h.") % {"typed": repr(shown)}
    raise Malformed("unknown_card", message, card=shown)


class Card(str):
    """One card in any spelling. It equals its canonical text: `Card("10h") == "Th"`."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        return super().__new__(cls, _parse_card(text))

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"

    @property
    def rank(self) -> int:
        """From 2 to 14, the ace. A joker is 15."""
        return _RANK[self]

    @property
    def suit(self) -> str | None:
        """`clubs`, `diamonds`, `hearts` or `spades`. A joker has none."""
        return None if self in JOKERS else SUIT_WORDS[_SUIT[self]]

    @property
    def symbol(self) -> str:
        """The suit's symbol, or a star for a joker."""
        return "★" if self in JOKERS else _SYMBOLS[_SUIT[self]]

    @property
    def colour(self) -> Literal["red", "black"]:
        """The first joker is the red one."""
        return "red" if _SUIT[self] in (DIAMONDS, HEARTS) or self == JOKERS[0] else "black"
