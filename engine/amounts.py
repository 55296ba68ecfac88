"""Chips as people write them. The engine counts whole chips; with two decimals, 25 chips are written 0.25."""

import re
from decimal import Decimal

from engine.errors import Malformed

# With this limit, every sum at a table is exact in JavaScript's numbers.
MAX_CHIPS = 10**13

_AMOUNT = r"(?:[0-9]{1,3}(?:[, ][0-9]{3}){1,6}|[0-9]{0,24})(?:\.[0-9]{0,24})?"


def read_amount(text: str) -> Decimal:
    """Read `1000`, `1,000`, `$0.25` or `.5`. A comma elsewhere than between thousands is ambiguous."""
    bare = " ".join(text.split()).lstrip("$€£ ")
    if not re.fullmatch(_AMOUNT, bare) or not bare.strip(".") or bare.startswith("0,"):
        raise Malformed("bad_amount", f"{text[:40]!r} is not an amount. Write it like 1,000 or 0.25.")
    return Decimal(bare.replace(",", "").replace(" ", ""))


def decimals_in(amount: Decimal) -> int:
    return len(f"{amount:f}".partition(".")[2].rstrip("0"))


def to_chips(amount: Decimal, decimals: int) -> int:
    if decimals_in(amount) > decimals:
        raise Malformed("bad_amount", f"{amount} is finer than the smallest chip, {format_chips(1, decimals)}.")
    return int(amount.scaleb(decimals))


def format_chips(chips: int, decimals: int = 0) -> str:
    return f"{Decimal(chips).scaleb(-decimals):,.{decimals}f}"
