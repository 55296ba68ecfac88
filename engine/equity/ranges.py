"""Hold'em ranges: `QQ+, AKs, A2s-A5s, KQ:0.5, 7h6h`."""

import re
from collections.abc import Iterator
from itertools import product

from engine.amounts import format_number
from engine.cards import RANKS, SUITS, Cards, parse_cards
from engine.errors import Malformed
from engine.language import gettext as _

MAX_RANGE_TEXT = 10_000
"""Enough to list all 1,326 hands one by one."""

_KIND = rf"([{RANKS}])([{RANKS}])([SO]?)"
_TERM = re.compile(rf"{_KIND}(?:(\+)|-{_KIND})?")
_WEIGHTED = re.compile(r":[\d.]+%?$")

Range = dict[Cards, float]
"""Each hand and its weight, which is above 0 and at most 1."""


def has_range_terms(text: str) -> bool:
    return any((_TERM.match(_plain(term)) and not _is_cards(term)) or _WEIGHTED.search(term) for term in _terms(text))


def lists_hands(text: str) -> bool:
    """Whether this is several two-card hands, as `AsKd,QhQc` is."""
    terms = _terms(text)
    return len(terms) > 1 and all(_is_cards(term) and len(parse_cards(term)) == 2 for term in terms)


def parse_range(text: str) -> Range:
    """Every hand in the range once. If several terms name a hand, the term with the fewest hands sets its weight."""
    chosen: dict[Cards, tuple[int, float]] = {}
    terms = [
        (term, {tuple(sorted(hand)) for hand in _hands(term.partition(":")[0])}) for term in dict.fromkeys(_terms(text))
    ]
    for term, hands in sorted(terms, key=lambda each: len(each[1])):
        weight = _weight(term)
        for hand in hands:
            size, earlier = chosen.setdefault(hand, (len(hands), weight))
            if size == len(hands) and earlier != weight:
                raise _refusal(
                    term, _("%(term)s is not a range: another term gives some of its hands a different weight.")
                )
    return {hand: weight for hand, (_size, weight) in sorted(chosen.items()) if weight}


def _weight(term: str) -> float:
    _hand, colon, text = term.partition(":")
    if not colon:
        return 1.0
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{0,17})?|\.[0-9]{1,17})(%?)", text)
    if not found or (weight := round(float(found[1]) / (100 if found[2] else 1), 9)) > 1:
        raise _refusal(
            term, _("%(term)s is not a range: a weight is from 0 to 1, as in AA:0.5, or a percentage, as in AA:50%%.")
        )
    return weight


def _terms(text: str) -> list[str]:
    if len(text) > MAX_RANGE_TEXT:
        message = _("A hand or range is at most %(most)s characters.") % {"most": format_number(MAX_RANGE_TEXT)}
        raise Malformed("bad_range", message, limit=MAX_RANGE_TEXT)
    spaced = " ".join(re.sub(r"[,;\ufeff]", " ", text).split())
    return re.sub(r" ?([-:]) ?| (?=%)", r"\1", spaced.replace("–", "-")).split()


def _plain(term: str) -> str:
    return term.upper().replace("10", "T")


def _is_cards(term: str) -> bool:
    try:
        parse_cards(term)
    except Malformed:
        return False
    return True


def _hands(term: str) -> Iterator[Cards]:
    match = _TERM.fullmatch(_plain(term))
    if not match:
        if not _is_cards(term) or len(parse_cards(term)) != 2:
            raise _refusal(term, _("%(term)s is not a range: write terms such as QQ+, AKs, A2s-A5s or AsKd."))
        yield parse_cards(term)
        return
    suiting = match[3] or match[7] or ""  # In A5-A2s, one end speaks for both.
    for high, low in _rank_pairs(term, match):
        if high == low and suiting == "S":
            raise _refusal(term, _("%(term)s is not a range: a pair cannot be suited."))
        for first, second in product(SUITS, SUITS):
            if (high, first) != (low, second) and suiting in ("", "S" if first == second else "O"):
                yield RANKS[high] + first, RANKS[low] + second


def _rank_pairs(term: str, match: re.Match[str]) -> list[tuple[int, int]]:
    low, high = sorted(map(RANKS.index, match.group(1, 2)))
    if match[4]:
        if high == low:
            return [(rank, rank) for rank in range(low, len(RANKS))]
        return [(high, kicker) for kicker in range(low, high)]
    if not match[5]:
        return [(high, low)]
    end_low, end_high = sorted(map(RANKS.index, match.group(5, 6)))
    lows = range(min(low, end_low), max(low, end_low) + 1)
    if {match[3], match[7]} != {"S", "O"}:
        if high - low == end_high - end_low:
            return [(rank + high - low, rank) for rank in lows]
        if high == end_high and high not in lows:
            return [(high, kicker) for kicker in lows]
    raise _refusal(term, _("%(term)s is not a range: its ends must be alike, as in 22-66, A2s-A5s or 54s-T9s."))


def _refusal(term: str, message: str) -> Malformed:
    return Malformed("bad_range", message % {"term": repr(term[:40])}, term=term[:40])
