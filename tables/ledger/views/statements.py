"""A settle-up written out: as amounts for pages, as text for a chat, and as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, partial
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.amounts import format_chips
from tables.ledger.queries.night import CENT_DECIMALS, Line, Night
from tables.ledger.queries.settlement import Settlement
from tables.ledger.settle_up import Debt
from tables.models import Player

Row = list[str | Decimal | int | None]

# A spreadsheet that splits at semicolons starts a new cell after each one, even inside quotes.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")
_CSV_AMOUNTS = {
    "bought_in": "Bought in",  # English: a CSV heading.
    "corrections": "Corrections",
    "cashed_out": "Cashed out",  # English: a CSV heading.
    "on_table": "On table",  # English: a CSV heading.
    "refunded": "Refunded",
    "prize": "Prize",
    "bounties": "Bounties",
}


class Amount(NamedTuple):
    cents: int
    decimals: int

    def __bool__(self) -> bool:
        return self.cents != 0

    def __str__(self) -> str:
        return format_chips(abs(self.cents) // 10 ** (CENT_DECIMALS - self.decimals), self.decimals)

    @property
    def signed(self) -> str:
        return f"{'+' if self.cents > 0 else '−' if self.cents else ''}{self}"

    @property
    def tone(self) -> str:
        return "up" if self.cents > 0 else "down" if self.cents else "even"

    @property
    def number(self) -> Decimal:
        return Decimal(self.cents // 10 ** (CENT_DECIMALS - self.decimals)).scaleb(-self.decimals)


def standings(settlement: Settlement) -> list[tuple[int, str, Amount]]:
    """Returns each person's total before any payment, the biggest winner first."""
    ranked = sorted(settlement.dues.items(), key=lambda entry: (-entry[1], entry[0]))
    return [(player, settlement.names[player], Amount(due, settlement.decimals)) for player, due in ranked]


def settled_as(night: Night, line: Line) -> str:
    """Explains why a person settles for another amount than their net. It is empty if the two are the same."""
    due = night.dues.get(line.player, line.net)
    if due == line.net:
        return ""
    rake = night.rake if night.owner and night.owner.pk == line.player else 0
    if not rake:
        words = _("Settles as %(amount)s, since bots neither pay nor are paid.")
    elif due == line.net + rake:
        words = _("Settles as %(amount)s, with the rake.")
    else:
        words = _("Settles as %(amount)s, with the rake and without the bots.")
    return words % {"amount": Amount(due, night.decimals).signed}


def debts_of(settlement: Settlement, player: Player) -> list[str]:
    """A sentence for each payment that the player has yet to make or receive."""
    sentences = []
    for payer, payee, cents in settlement.due:
        amount = Amount(cents, settlement.decimals)
        if payer == player.pk:
            sentences.append(_("You owe %(name)s %(amount)s.") % {"name": settlement.names[payee], "amount": amount})
        elif payee == player.pk:
            sentences.append(_("%(name)s owes you %(amount)s.") % {"name": settlement.names[payer], "amount": amount})
    return sentences


def chat_text(settlement: Settlement) -> str:
    nights, names, decimals = settlement.nights, settlement.names, settlement.decimals
    heading = ", ".join(dict.fromkeys(night.name for night in nights))
    if (count := len(nights)) > 1:
        games = ngettext("%(count)s game", "%(count)s games", count) % {"count": count}
        heading += f" ({games})"
    if any(night.is_open for night in nights):
        # Translators: It heads the results of games that are still being played.
        heading = _("%(games)s, so far") % {"games": heading}
    results = [f"{name}: {amount.signed}" for _player, name, amount in standings(settlement)]
    results += [_("(%(game)s counts once its prizes are paid.)") % {"game": each.name} for each in settlement.undecided]
    if any(night.rake for night in nights):
        results.append(_("(The host's result includes the rake.)"))
    for merge in settlement.merges.rows:
        if merge.undone_by_id is None:
            pair = {"source": merge.source, "target": merge.target}
            results.append(_("(%(source)s and %(target)s count as one player.)") % pair)
    if has_bots(settlement):
        results.append(_("(Chips won from bots or lost to them are left out.)"))

    def facts(debt: Debt) -> dict[str, object]:
        return {"payer": names[debt.payer], "amount": Amount(debt.amount, decimals), "payee": names[debt.payee]}

    due = [_("%(payer)s pays %(amount)s to %(payee)s") % facts(debt) for debt in settlement.due]
    paid = [_("%(payer)s paid %(amount)s to %(payee)s") % facts(debt) + " ✓" for debt in settlement.paid]
    rest = _("The rest is settled in the club's balance.") if settlement.is_in_club else _("Nobody owes anything.")
    payments = [*due, *paid] if due or settlement.is_undecided else [*paid, rest]
    return "\n\n".join("\n".join(lines) for lines in ([heading], results, payments) if lines)


def has_bots(settlement: Settlement) -> bool:
    """Returns whether a bot's result has changed what people are due."""
    return any(line.is_bot and line.net for night in settlement.nights if night.dues for line in night.lines)


def ledger_rows(settlement: Settlement) -> Iterator[Row]:
    """Returns the rows of the CSV. "Net" and "To settle" each sum to zero for every night."""
    about = ["Game", "Date (UTC)", "Player", "Kind", "Place"]  # English: CSV headings.
    yield [*about, *_CSV_AMOUNTS.values(), "Net", "To settle"]  # English: CSV headings.
    for night in settlement.nights:
        game, dues, nothing = [night.name, f"{night.date:%Y-%m-%d %H:%M}"], dict(night.dues), [0] * len(_CSV_AMOUNTS)
        rows = [
            (
                [line.name, "bot" if line.is_bot else "person", str((line.run and line.run.place) or "")],
                [*(getattr(line, field) for field in _CSV_AMOUNTS), line.net, dues.pop(line.player, 0)],
            )
            for line in night.lines
        ]
        if night.rake:  # Anything left in `dues` belongs to an owner who did not play.
            rows.append(([str(night.owner or ""), "rake", ""], [*nothing, night.rake, sum(dues.values())]))
        if night.pool:
            rows.append((["", "pool", ""], [*nothing, night.pool, 0]))
        for who, cents in rows:
            yield [*game, *who, *(Amount(amount, night.decimals).number for amount in cents)]


def payment_rows(settlement: Settlement) -> Iterator[Row]:
    yield ["From", "To", "Amount", "Status"]
    for status, debts in (("due", settlement.due), ("paid", settlement.paid)):
        for payer, payee, cents in debts:
            yield [settlement.names[payer], settlement.names[payee], Amount(cents, settlement.decimals).number, status]


def as_csv(rows: Iterable[Row]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8. An apostrophe keeps a name from running as a formula."""
    text, as_text = io.StringIO(), cache(partial(_FORMULA.sub, r"\1'"))
    safe = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(safe)
    return text.getvalue().encode("utf-8-sig")


def csv_download(filename: str, rows: Iterable[Row]) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(as_csv(rows), "text/csv; charset=utf-8", headers=headers)
