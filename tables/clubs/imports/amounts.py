"""Amounts as spreadsheets write them. Whether a comma or a full stop marks decimals is decided for a whole sheet."""

import re
from collections.abc import Iterable
from decimal import Decimal

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports.sheets import Cell
from tables.clubs.problems import storable_gettext as _

_CURRENCY = re.compile(r"(?:US|CA|AU|NZ|R|C|A)?\$|[€£¥₹₪]|\b(?:USD|EUR|GBP|CAD|AUD|CHF|BRL|kr)\b\.?", re.IGNORECASE)
_SIGNS = str.maketrans("−–—", "---", " '’\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{NO-BREAK SPACE}")
_AMOUNT = re.compile(r"(?P<before>[-+(]?)(?P<digits>[0-9.,]{0,24}[0-9][.,]?)(?P<after>[-)]?)")
_FORMS = {
    ".": re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]*)(?:\.[0-9]*)?"),
    ",": re.compile(r"(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]*)(?:,[0-9]*)?"),
}
_ABSENT = {"", "-", "--", "x", "n/a", "na", "dnp", "absent", "null", "none"}
_ROUNDING_ERROR = Decimal("0.0001")  # In cents. A formula leaves such as 12.300000000000001.


def is_absent(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.translate(_SIGNS).lower() in _ABSENT


def is_amount(cell: Cell) -> bool:
    return isinstance(cell, Decimal) or _parts(cell) is not None


class Amounts:
    def __init__(self, cells: Iterable[Cell], separator: str) -> None:
        written = {parts[1] for cell in set(cells) if (parts := _parts(cell))}
        self.mark = _decimal_mark(written, separator)

    def cents(self, cell: Cell, row: int) -> int | None:
        """Returns None for a cell that says that there is no amount."""
        if is_absent(cell):
            return None
        facts = {"row": row, "cell": str(cell)[:30]}
        if isinstance(cell, Decimal):
            amount = cell
        elif (parts := _parts(cell)) and _FORMS[self.mark].fullmatch(parts[1]):
            thousands = "," if self.mark == "." else "."
            amount = Decimal(parts[0] + parts[1].replace(thousands, "").replace(self.mark, "."))
        else:
            raise Malformed("bad_amount", _("In row %(row)d, “%(cell)s” is not an amount.") % facts)
        if not amount.is_finite() or abs(amount) * 100 > limits.MAX_CENTS:
            raise Malformed("bad_amount", _("In row %(row)d, the amount “%(cell)s” is too large.") % facts)
        if abs(amount * 100 - round(amount * 100)) > _ROUNDING_ERROR:
            raise Malformed("bad_amount", _("In row %(row)d, “%(cell)s” is finer than a cent. Round it.") % facts)
        return round(amount * 100)


def _parts(cell: Cell) -> tuple[str, str] | None:
    """Returns the sign and the digits. Accountants write a loss in brackets, and zero as "$ -"."""
    if not isinstance(cell, str):
        return None
    bare, has_currency = _CURRENCY.subn("", cell[:60])
    bare = bare.translate(_SIGNS)
    if has_currency and bare == "-":
        return "", "0"
    match = _AMOUNT.fullmatch(bare)
    if not match or match["before"] + match["after"] not in ("", "+", "-", "()"):
        return None
    return "" if match["before"] + match["after"] in ("", "+") else "-", match["digits"]


def _decimal_mark(written: set[str], separator: str) -> str:
    only = {
        mark: sorted(text for text in written if _FORMS[mark].fullmatch(text) and not _FORMS[other].fullmatch(text))
        for mark, other in (".,", ",.")
    }
    if only["."] and only[","]:
        message = _("The amounts %(one)s and %(other)s mark their decimals differently. Write them all one way.")
        raise Malformed("bad_amount", message % {"one": only["."][0], "other": only[","][0]})
    if only["."] or only[","]:
        return "." if only["."] else ","
    # All that is left is such as 1,500. A sheet that showed three decimals would show them on every amount.
    unclear = sorted(text for text in written if not text.isdigit())
    marks = {"," if "," in text else "." for text in unclear}
    if not unclear or (marks == {","} and (separator == "," or len(unclear) < len(written))):
        return "."
    if marks == {"."} and separator != "," and len(unclear) < len(written):
        return ","
    message = _(
        "The amount %(amount)s could have thousands or decimals. Write it without a mark, or with two decimals."
    )
    raise Malformed("bad_amount", message % {"amount": unclear[0]})
