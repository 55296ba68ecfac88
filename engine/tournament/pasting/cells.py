"""Reading one value of a structure: an amount of chips, a level's blinds, or a length of time."""

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal

from engine.amounts import format_chips
from engine.errors import Malformed
from engine.language import gettext as _
from engine.tournament.pasting.languages import has_decimal_comma
from engine.tournament.pasting.rows import refusal

NOTHING = ("", "-", "--", "---", "$ -", "$-", "none", "no", "n/a", "na", "nil", "no ante")

AMOUNT = r"(?:t?[$€£]|\bt)?\d(?:[\d,.']{0,20}\d)?(?:[km]\b| k\b)?(?![\w%]|[,.']\d)"
_LONG_UNIT = r"(?:(?:hours?|hrs?|h|minutes?|mins?|mn|seconds?|secs?)(?![a-z])\.?|'(?![a-z\d]))"
_UNIT = rf"(?:{_LONG_UNIT}|[ms](?![a-z])\.?)"
_NUMBER = r"(?:\d{1,6}(?:[.,]\d\d?)?|\d?\.\d{1,17})"
# A length that can be nothing else, even in a sentence. `25s` may be chips, and `1m` a million.
LENGTH = rf"(?<![\d/.,:])(?<!\d-)(?:\dh[0-5]\d\b|{_NUMBER}[ -]?{_LONG_UNIT}(?: ?\d\d? ?(?:mins?|minutes?|m|secs?)\b)?)"
# Two blinds, and perhaps an ante, such as `100/200` or `100-200-25`.
BLINDS = "|".join(
    rf"(?<![\w/.,:']){AMOUNT}(?:{mark}{AMOUNT}(?![ -]?{_LONG_UNIT}|:\d)){{1,2}}(?! ?/ ?\d)" for mark in (" ?/ ?", "-")
)
BIG_BLIND_ANTE = r"\b(?:bba|bb ?ante|big blind ante)"
LEVEL_NUMBER = r"(?:\b(?:level|lvl|lev|lv|round|rd|l)\.? ?#? ?|#)\d{1,3}(?![\d/]|[,.]\d)"
TOTAL = r"\W*(?:grand |sub-?)?(?:totals?|sum|average|avg)\b"

LONGEST_USUAL_MINUTES = 240

# In real structures the big blind is two or three small blinds. Far more suggests a date, or `1/2k` for `1k/2k`.
_WIDEST_BLINDS = 10


def read_chips(cell: str) -> int:
    text = re.sub(r"^[' ]*t?[$€£]? ?| ?(?:[$€£]|chips)?$", "", cell)
    is_unclear_multiple = has_decimal_comma() and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3} ?[km]", text)
    if is_unclear_multiple or re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        message = _("“%(cell)s” could be read in two ways. Write a thousand as 1000 or %(thousand)s.")
        raise refusal(message % {"cell": cell, "thousand": format_chips(1000)})
    found = re.fullmatch(r"([1-9]\d{0,2}(?:[, ']\d{3}){1,4}|(?!00)\d{1,15})(?:[.,](\d{1,3}))? ?([km]?)", text)
    if found:
        whole, fraction, suffix = found.groups()
        amount = Decimal(re.sub("[, ']", "", whole) + f".{fraction or 0}").scaleb(3 * " km".find(suffix))
        if amount % 1 == 0:
            return int(amount)
    raise refusal(_("“%(cell)s” is not a whole number of chips.") % {"cell": cell})


def join_dashed_blinds(text: str) -> str:
    """Turns `25 - 50` into `25-50`, if it is the only dash between two amounts that could be blinds."""
    dashes = []
    for found in re.finditer(rf"(?<![\w/.,:])({AMOUNT})( - )(?=({AMOUNT})(?![ -]?{_LONG_UNIT}|:\d))", text):
        with suppress(Malformed):
            if (small := read_chips(found[1])) <= read_chips(found[3]) <= 3 * small:
                dashes.append(found)
    if len(dashes) != 1 or re.search(BLINDS, text):
        return text
    return f"{text[: dashes[0].start(2)]}-{text[dashes[0].end(2) :]}"


def read_blinds(values: Mapping[str, str]) -> tuple[int, int, int]:
    """The small blind, the big blind and the ante of a row."""
    together = values.get("blinds")
    amounts = re.split(" ?[/-] ?", together) if together else [values.get("small", ""), values.get("big", "")]
    if len(amounts) not in (2, 3) or not all(amounts[:2]):
        raise refusal(_("A level needs a small and a big blind, and has at most one ante."))
    small, big, *antes = map(read_chips, amounts)
    if together and small and big > _WIDEST_BLINDS * small:
        # Translators: Leave the headings Small and Big in English.
        message = _("Is “%(cell)s” a level's blinds? If so, write both in full, in columns Small and Big.")
        raise refusal(message % {"cell": together})
    if antes and antes[0] > big:
        message = _("Which part of “%(cell)s” is the ante? Write small blind, big blind and ante, in that order.")
        raise refusal(message % {"cell": together})
    if (cell := values.get("ante", "")) not in NOTHING:
        amount = re.sub(rf"{BIG_BLIND_ANTE}|\b(?:bb|ante)\b|[():]", "", cell).strip()
        antes.append(big if not amount and "bb" in cell else read_chips(amount or cell))
    if len(set(antes)) > 1:
        raise refusal(_("It gives two different antes. Which one is meant?"))
    return small, big, antes[0] if antes else 0


def read_length(cell: str) -> int:
    """In seconds. A number with no unit is minutes, unless it is more likely to be hours."""
    cell = re.sub(r"^(\d)h([0-5]\d)$", r"\1 h \2 min", cell)
    if clock := re.fullmatch(r"(?:(0?[0-4]):)?(\d\d?):([0-5]\d)", cell):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        if clock[1] is None and minutes < 3:
            raise refusal(_("“%(cell)s” could be hours or minutes. Write it like 20 min or 30 s.") % {"cell": cell})
        return 3600 * hours + 60 * minutes + seconds
    if re.fullmatch(_NUMBER, cell):
        number = _decimal(cell)
        if number < 3 and number % 1:
            raise refusal(which_unit(cell))
        return round(60 * number)
    span = rf"({_NUMBER})[ -]?({_UNIT})"
    if re.fullmatch(rf"(?:{span} ?){{1,3}}", cell):
        return sum(_seconds(_decimal(number), unit) for number, unit in re.findall(span, cell))
    if not cell:
        raise refusal(_("Its length is missing."))
    raise refusal(_("“%(cell)s” is not a length. Write it like 20 min or 30 s.") % {"cell": cell})


def which_unit(cell: str) -> str:
    return _("Is “%(cell)s” hours, minutes or seconds? Write it with its unit, like 20 min.") % {"cell": cell}


def with_unit(cell: str, unit: str) -> str:
    """Gives a cell the unit that its column's heading names, unless it has one of its own."""
    if re.fullmatch(r"\d\d?:\d\d", cell):
        return {"h": f"{cell}:00", "h:mm": f"{cell}:00", "mm:ss": f"0:{cell}"}.get(unit, cell)
    return f"{cell} {unit}" if unit in ("h", "min", "s") and re.fullmatch(_NUMBER, cell) else cell


def write_length(seconds: int, unit: str = " min") -> str:
    return f"{seconds}s" if seconds % 60 else f"{seconds // 60}{unit}"


def _decimal(number: str) -> Decimal:
    return Decimal(number.replace(",", "."))


def _seconds(number: Decimal, unit: str) -> int:
    """Hours are rounded to the minute, because a spreadsheet shows 20 minutes as 0.33."""
    return 60 * round(60 * number) if unit[0] == "h" else round(number if unit[0] == "s" else 60 * number)
