"""Reading the percentages of a prize pool, such as `50/30/20` or `1st 70%, 2nd 30%`."""

import re
import unicodedata
from decimal import Decimal

from engine.amounts import format_chips, format_number
from engine.errors import Malformed
from engine.language import gettext as _
from engine.tournament.format import WHOLE_POOL
from engine.tournament.pasting.languages import ORDINAL
from engine.tournament.payouts import apportion

MAX_CHARACTERS = 2_000

_PLACE = r"(?<![\d.])(?:(\d+)(?:st|nd|rd|th)\b(?: place)?|(?:place ?|#)(\d+)|(\d+)(?:[:)]|\.(?=\s+\d)))"
_WORDS = r"\b(?:place|position|prize|payouts?|percent(?:age)?|share|and|for)\b"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_OTHER_LANGUAGES = (
    (r"\b(?:platz|rang|puesto|lugar|posici[oó]n|posi[cç][aã]o)\b", "place"),
    (r"(?<![\d.,])(\d+)\. ?(?=place)", r"\1th "),
    (ORDINAL, r"\1th"),
    (r"\b(?:prozent|por ciento|pour ?cent|por cento)\b", "%"),
    (r"\b(?:und|y|et|e)\b", "and"),
)


def read_payouts(text: str) -> tuple[int, ...]:
    """Each paid place's share in basis points. Places at the end that get 0% are not paid. Blank text gives none."""
    if len(text) > MAX_CHARACTERS:
        raise _refusal(_("The payouts have at most %(most)s characters.") % {"most": format_chips(MAX_CHARACTERS)})
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, english in _OTHER_LANGUAGES:
        text = re.sub(pattern, english, text)
    text = re.sub(r"\b(?:total|summe|gesamt)\W*100(?:[.,]0+)?\b ?%?|\ufeff", "", text)
    if re.fullmatch(r"\s*(the )?winner[ -](takes?|gets)[ -](it )?all\W*", text):
        return (WHOLE_POOL,)
    for place, word in enumerate(_ORDINALS, 1):
        text = re.sub(rf"\b{word}\b", f"{place}th", text.rstrip(". "))
    if re.fullmatch(r"\s*(\d/\d{1,2}[ ,;]+)+\d/\d{1,2}", text) and _total(text) != 100:
        raise _refusal(_("These may be fractions or percentages. Write percentages, like 50, 30, 20."))
    # `70:30` is a ratio, and not a place and its share.
    text = re.sub(r"(?<=\d):(?=\d)", "/", text) if not re.match(r"\s*1:", text) else text
    if "%" in text and all(re.fullmatch(r"\W*\d+\s+[\d.,]+ ?\W*", part) for part in text.split("%")[:-1]):
        text = re.sub(r"(\d+)\s+(?=[\d.,]+ ?%)", r"\1: ", text)  # Two columns of a sheet: the place and its share.
    places = [int("".join(groups)) for groups in re.findall(_PLACE, text)]
    text = re.sub(_WORDS, " ", re.sub(_PLACE, " ", text))
    if re.search(r"[/;%]|\d,?\s+\d", text):
        # Another mark parts the shares, so a comma inside one is a decimal comma, unless that spoils the total.
        with_decimals = re.sub(r"(?<=\d),(?=\d\d?(?![\d.]|,\S))", ".", text)
        text = with_decimals if _total(with_decimals) == 100 else text
    shares = _shares(text)
    if places and places != list(range(1, len(shares) + 1)):
        raise _refusal(_("List one share for each place, from first place down."))
    for share in shares:
        if not _is_percentage(share):
            raise _refusal(_("“%(share)s” is not a percentage such as 30 or 12.5.") % {"share": share[:20]})
    points = _as_whole_pool([int(Decimal(share) * 100) for share in shares], has_percent_signs="%" in text)
    if points is None:
        raise _refusal(_("These add up to %(total)s%%, and not to 100%%.") % {"total": format_number(_total(text))})
    while points and not points[-1]:
        points.pop()
    if 0 in points:
        raise _refusal(
            _("Place %(place)s gets nothing, so no place below it can be paid.") % {"place": points.index(0) + 1}
        )
    return tuple(points)


def _as_whole_pool(points: list[int], *, has_percent_signs: bool) -> list[int] | None:
    """The one reading of these numbers that pays out the whole pool, if there is one."""
    total, count = sum(points), len(points)
    if not points or total == WHOLE_POOL:
        return points
    if total == 100 and count > 1 and not has_percent_signs:  # Parts of one, such as 0.7 and 0.3.
        return [100 * share for share in points]
    if points[::2] == list(range(100, 100 * (count // 2) + 1, 100)) and sum(points[1::2]) == WHOLE_POOL:
        return points[1::2]  # Two columns: the place and its share.
    is_rounded = abs(WHOLE_POOL - total) < 10 * count and WHOLE_POOL % (10 * count) != 0
    return apportion(WHOLE_POOL, [1] * count) if len(set(points)) == 1 and is_rounded else None  # 33.3 three times.


def _shares(text: str) -> list[str]:
    return re.findall(r"[^\s,;/%:|=+]+", re.sub(r"(?<=[\d%\s])[-–—]", " ", text))


def _is_percentage(share: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", share))


def _total(text: str) -> Decimal:
    return sum((Decimal(share) for share in _shares(text) if _is_percentage(share)), Decimal(0))


def _refusal(reason: str) -> Malformed:
    return Malformed("bad_setting", reason, field="split")
