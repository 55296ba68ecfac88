"""Cents as text."""

from decimal import Decimal

from engine.amounts import format_chips
from engine.language import separators
from tables.ledger.queries.night import CENT_DECIMALS


def money(cents: int) -> str:
    """For people, without a sign: 1,250.00."""
    return format_chips(abs(cents), CENT_DECIMALS)


def signed(cents: int) -> str:
    """For people: +12.50, −12.50 or 0.00."""
    return f"{'+' if cents > 0 else '−' if cents else ''}{money(cents)}"


def points(hundredths: int) -> str:
    """For people: 12, 2.50 or −3."""
    size = money(hundredths) if hundredths % 100 else format_chips(abs(hundredths) // 100)
    return f"{'−' if hundredths < 0 else ''}{size}"


def field_text(cents: int) -> str:
    """For a field that people may edit: -1250.00, with the language's decimal mark."""
    return decimal_text(cents).replace(".", separators()[1])


def decimal_text(cents: int) -> str:
    """For programs: -1250.00."""
    return f"{Decimal(cents).scaleb(-CENT_DECIMALS):f}"
