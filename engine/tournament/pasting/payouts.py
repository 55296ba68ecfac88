"""Reading the percentages of a prize pool, such as `50/30/20` or `1st 70%, 2nd 30%`."""

import re
import unicodedata
from decimal import Decimal

from engine.errors import Malformed

MAX_CHARACTERS = 2_000

_PLACE = r"(?<![\d.])(?:(\d+)(?:st|nd|rd|th)\b(?: place)?|(?:place ?|#)(\d+)|(\d+)(?:[:)]|\.(?=\s+\d)))"
_WORDS = r"\b(?:place|position|prize|payouts?|percent(?:age)?|share|and)\b"


def read_payouts(text: str) -> tuple[int, ...]:
    """Each paid place's share in basis points. Places at the end that get 0% are not paid. Blank text gives none."""
    if len(text) > MAX_CHARACTERS:
        raise _refusal(f"The payouts have at most {MAX_CHARACTERS:,} characters.")
    text = re.sub(r"\btotal\W*100(?:\.0+)?\b ?%?|\ufeff", "", unicodedata.normalize("NFKC", text).casefold())
    # `70:30` is a ratio, and not a place and its share.
    text = re.sub(r"(?<=\d):(?=\d)", "/", text) if not re.match(r"\s*1:", text) else text
    if "%" in text and all(re.fullmatch(r"\W*\d+\s+[\d.,]+ ?\W*", part) for part in text.split("%")[:-1]):
        text = re.sub(r"(\d+)\s+(?=[\d.,]+ ?%)", r"\1: ", text)  # Two columns of a sheet: the place and its share.
    places = [int("".join(groups)) for groups in re.findall(_PLACE, text)]
    text = re.sub(_WORDS, " ", re.sub(_PLACE, " ", text))
    if re.search("[/;%]", text):
        # Another mark parts the shares, so a comma inside one is a decimal comma, unless that spoils the total.
        with_decimals = re.sub(r"(?<=\d),(?=\d\d?(?![\d,.]))", ".", text)
        text = with_decimals if _total(with_decimals) == 100 else text
    shares = _shares(text)
    if places and places != list(range(1, len(shares) + 1)):
        raise _refusal("List one share for each place, from first place down.")
    for share in shares:
        if not _is_percentage(share):
            raise _refusal(f"“{share[:20]}” is not a percentage such as 30 or 12.5.")
    if shares and (total := _total(text)) != 100:
        raise _refusal(f"These add up to {total}%, and not to 100%.")
    points = [int(Decimal(share) * 100) for share in shares]
    while points and not points[-1]:
        points.pop()
    if 0 in points:
        raise _refusal(f"Place {points.index(0) + 1} gets nothing, so no place below it can be paid.")
    return tuple(points)


def _shares(text: str) -> list[str]:
    return re.findall(r"[^\s,;/%:|=+]+", re.sub(r"(?<=[\d%\s])[-–—]", " ", text))


def _is_percentage(share: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", share))


def _total(text: str) -> Decimal:
    return sum((Decimal(share) for share in _shares(text) if _is_percentage(share)), Decimal(0))


def _refusal(reason: str) -> Malformed:
    return Malformed("bad_setting", reason, field="split")
