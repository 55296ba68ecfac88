"""Chips as people write them. The engine counts whole chips; with two decimals, 25 chips are written 0.25."""

import re
from decimal import Decimal

from engine.errors import Malformed
from engine.language import gettext as _
from engine.language import separators

# With this limit, every sum at a table is exact in JavaScript's numbers.
MAX_CHIPS = 10**13

_ENGLISH_AMOUNT = r"(?:[0-9]{1,3}(?:[, ][0-9]{3}){1,6}|[0-9]{0,24})(?:\.[0-9]{0,24})?"
# static/js/shared/amounts.js reads typed amounts by the same rules.
_TYPED_AMOUNT = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<group>[., '’])[0-9]{3}(?:(?P=group)[0-9]{3}){0,5}|[0-9]{0,24})"
    r"(?:(?!(?P=group))[.,](?P<fraction>[0-9]{0,24}))?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"([1-9][0-9]{0,2})([.,])([0-9]{3})")
_CURRENCY = re.compile(r"^(?:R?\$|[€£]) ?| ?[$€£]$")


def read_amount(text: str) -> Decimal:
    """Reads `1000`, `1,000`, `$0.25` or `.5` in a file or a command. Any other comma is ambiguous."""
    bare = " ".join(text.split()).lstrip("$€£ ")
    if not re.fullmatch(_ENGLISH_AMOUNT, bare) or not bare.strip(".") or bare.startswith("0,"):
        raise Malformed("bad_amount", f"{text[:40]!r} is not an amount. Write it like 1,000 or 0.25.")
    return Decimal(bare.replace(",", "").replace(" ", ""))


def read_typed_amount(text: str) -> Decimal:
    """Reads `1000`, `1 000`, `1,000.50`, `1.000,50`, `$0.25` or `0,5`.

    `1,500` and `1.500` mean 1500 in a language that separates thousands with that mark. Elsewhere they are ambiguous.
    """
    bare = _CURRENCY.sub("", " ".join(text.split()))
    if (unclear := _THOUSANDS_OR_DECIMALS.fullmatch(bare)) and unclear[2] != separators()[0]:
        whole, _mark, rest = unclear.groups()
        readings = {"large": whole + rest, "small": format_number(Decimal(f"{whole}.{rest}").normalize())}
        message = _("Does %(typed)s mean %(large)s or %(small)s? Type the one that you mean.")
        raise Malformed("bad_amount", message % {"typed": bare, **readings})
    match = _TYPED_AMOUNT.fullmatch(bare)
    if not match or not bare.strip(".,"):
        facts = {"typed": repr(text[:40]), "large": format_chips(1000), "small": format_chips(25, 2)}
        raise Malformed("bad_amount", _("%(typed)s is not an amount. Write it like %(large)s or %(small)s.") % facts)
    return Decimal(f"{re.sub('[^0-9]', '', match['whole']) or 0}.{match['fraction'] or ''}")


def decimals_in(amount: Decimal) -> int:
    return len(f"{amount:f}".partition(".")[2].rstrip("0"))


def to_chips(amount: Decimal, decimals: int) -> int:
    if decimals_in(amount) > decimals:
        facts = {"amount": format_number(amount), "smallest": format_chips(1, decimals)}
        raise Malformed("bad_amount", _("%(amount)s is finer than the smallest chip, %(smallest)s.") % facts)
    return int(amount.scaleb(decimals))


def format_chips(chips: int, decimals: int = 0) -> str:
    return format_number(Decimal(chips).scaleb(-decimals), decimals)


def format_number(number: Decimal | float, places: int | None = None) -> str:
    """Writes a number for people, in their language. Without `places` it keeps the decimals that it has."""
    english = f"{Decimal(str(number)):,f}" if places is None else f"{number:,.{places}f}"
    thousands, point = separators()
    return english.translate({ord(","): thousands, ord("."): point})
