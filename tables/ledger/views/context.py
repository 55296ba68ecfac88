"""The context for a ledger's templates. It never includes the table or tournament, which hold the link and
the cards.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tables.access.ledgers import may_mark_payment
from tables.ledger.queries.night import EntryResult, Line, Night, cents_a_chip
from tables.ledger.queries.settlement import Settlement
from tables.ledger.settle_up import Debt
from tables.ledger.views import statements
from tables.ledger.views.statements import Amount, debts_of, settled_as
from tables.models import Player
from tables.shared.games import games_title
from tables.shared.places import ordinal

Context = dict[str, Any]

MAX_ROWS = 50

# Each column has a heading, and a shorter label for phones.
_COLUMNS = {
    "bought_in": (_("Bought in"), pgettext_lazy("short for Bought in", "In")),
    "cashed_out": (_("Cashed out"), pgettext_lazy("short for Cashed out", "Out")),
    "on_table": (_("On table"), pgettext_lazy("short for On table", "Table")),
    "refunded": (_("Refunded"), _("Refunded")),
    "prize": (_("Prize"), _("Prize")),
    "bounties": (_("Bounties"), _("Bounties")),
}


class RowFilter(NamedTuple):
    """Chooses the rows of a long list: the top rows and the viewer's own, or else those whose names match the
    search.
    """

    player: Player | None
    search: str

    def is_among(self, *players: int) -> bool:
        return self.player is not None and self.player.pk in players

    def matches_search(self, *names: str) -> bool:
        return any(self.search.casefold() in name.casefold() for name in names)


def heading(night: Night) -> Context:
    return {
        "id": night.id,
        "name": night.name,
        "date": night.date,
        "game": games_title(night.games, dealers_choice=night.dealers_choice),
        "stakes": "/".join(str(Amount(cents, night.decimals)) for cents in night.stakes if cents),
        "hands": night.hands,
        "status": night.status,
        "is_open": night.is_open,
    }


def results(night: Night, row_filter: RowFilter) -> Context:
    columns = [field for field in _COLUMNS if field == "bought_in" or any(getattr(line, field) for line in night.lines)]

    def summed(lines: Sequence[Line], rest: int = 0) -> Context:
        def amount(field: str, rest: int = 0) -> Amount:
            return Amount(sum(getattr(line, field) for line in lines) + rest, night.decimals)

        corrections, pending = amount("corrections"), amount("pending")
        notes = {"bought_in": corrections and f"{corrections.signed}*", "on_table": pending and f"{pending}†"}
        cells = [{"amount": amount(field), "label": _COLUMNS[field][1], "note": notes.get(field)} for field in columns]
        return {"cells": cells, "net": amount("net", rest)}

    found = [line for line in night.lines if row_filter.matches_search(line.name)]
    shown = found[:MAX_ROWS] + [line for line in found[MAX_ROWS:] if row_filter.is_among(line.player)]
    listed = {line.player for line in shown}
    others = [line for line in night.lines if line.player not in listed]
    return {
        "columns": [_COLUMNS[field][0] for field in columns],
        "rows": [
            summed([line])
            | {"name": line.name, "is_bot": line.is_bot, "is_me": row_filter.is_among(line.player)}
            | {"settled_as": settled_as(night, line)}
            | {"remarks": " · ".join(_remarks(night, line.run)) if night.id.is_tournament else ""}
            for line in shown
        ],
        "others": summed(others) | {"count": len(others)} if others else None,
        "total": summed(night.lines, night.rake + night.pool),
        "entrants": sum(line.run is not None for line in night.lines),
        "rake": Amount(night.rake, night.decimals),
        "pool": Amount(night.pool, night.decimals),
        "has_corrections": any(line.corrections for line in night.lines),
        "has_pending": any(line.pending for line in night.lines),
        "is_mid_hand": night.is_mid_hand,
    }


def merges(settlement: Settlement, night: Night, player: Player | None, *, may_see_all: bool) -> Context:
    """Someone who may read only this night is shown the merges that concern its players."""
    here = {line.player for line in night.lines}
    rows = [
        {
            "id": merge.pk,
            "source": merge.source.username,
            "target": merge.target.username,
            "is_claim": merge.is_claim,
            "by": merge.merged_by.username,
            "undone_by": merge.undone_by and merge.undone_by.username,
        }
        for merge in settlement.merges.rows
        if may_see_all or night.id in merge.nights or here & {merge.source_id, merge.target_id}
    ]
    return {"rows": rows, "may_merge": may_see_all and all(each.is_host(player) for each in settlement.nights)}


def own_part(settlement: Settlement, night: Night, player: Player | None) -> Context | None:
    """All that a removed player is shown: their own line, and their own debts."""
    if player is None or player.pk not in settlement.names:
        return None
    line = next((line for line in night.lines if line.player == player.pk), None)
    return {
        "bought_in": line and Amount(line.bought_in + line.corrections, night.decimals),
        "net": line and Amount(line.net, night.decimals),
        "settled_as": line and settled_as(night, line),
        "debts": debts_of(settlement, player),
    }


def settle_up(settlement: Settlement, night: Night, row_filter: RowFilter) -> Context:
    is_host, names, nights = night.is_host(row_filter.player), settlement.names, settlement.nights

    def is_sought(debt: Debt) -> bool:
        return row_filter.matches_search(names[debt.payer], names[debt.payee])

    def is_mine(debt: Debt) -> bool:
        return row_filter.is_among(debt.payer, debt.payee)

    def row(debt: Debt) -> Context:
        return {
            "payer": {"id": debt.payer, "name": names[debt.payer]},
            "payee": {"id": debt.payee, "name": names[debt.payee]},
            "amount": Amount(debt.amount, settlement.decimals),
            "is_mine": is_mine(debt),
            "may_mark": may_mark_payment(night.hosts, row_filter.player, debt.payer, debt.payee),
        }

    due = sorted(filter(is_sought, settlement.due), key=lambda debt: not is_mine(debt))
    marks = [mark for mark in reversed(settlement.marks) if is_sought(mark.debt)]
    standings = [standing for standing in statements.standings(settlement) if row_filter.matches_search(standing[1])]
    return {
        "due": [row(debt) for debt in due[:MAX_ROWS]],
        "marked": [
            row(mark.debt) | {"id": mark.id, "by": mark.marked_by, "undone_by": mark.undone_by}
            for mark in marks[:MAX_ROWS]
        ],
        "count_due": len(settlement.due),
        "unlisted": len(due[MAX_ROWS:]) + len(marks[MAX_ROWS:]),
        "last_seen": max((mark.id for mark in settlement.marks), default=0),
        "people": [
            (str(pk), name, str(max(-settlement.outstanding.get(pk, 0), 0) // cents_a_chip(settlement.decimals)))
            for pk, name in sorted(names.items(), key=lambda person: person[1].casefold())
        ],
        "decimals": settlement.decimals,
        "me": str(row_filter.player.pk) if row_filter.player else "",
        "is_host": is_host,
        "may_record": len(names) > 1 and not settlement.is_in_club and (is_host or row_filter.is_among(*names)),
        "nights": [heading(each) for each in nights] if len(nights) > 1 else [],
        "undecided": [each.name for each in settlement.undecided],
        "is_undecided": settlement.is_undecided,
        "standings": standings[:MAX_ROWS] + [each for each in standings[MAX_ROWS:] if row_filter.is_among(each[0])],
        "is_open": any(each.is_open and not each.is_undecided for each in nights),
        "has_rake": any(each.rake for each in nights),
        "has_bots": statements.has_bots(settlement),
        "text": statements.chat_text(settlement),
    }


def _remarks(night: Night, run: EntryResult | None) -> Iterator[str]:
    if run is None:
        yield gettext("Withdrew")
        return
    if run.place:
        yield ordinal(run.place)
    elif night.status == "open":
        yield pgettext("still in a tournament", "Playing")
    if count := run.re_entries:
        yield ngettext("%(count)s re-entry", "%(count)s re-entries", count) % {"count": count}
    if count := run.rebuys:
        yield ngettext("%(count)s rebuy", "%(count)s rebuys", count) % {"count": count}
    if count := run.knockouts:
        yield ngettext("%(count)s knockout", "%(count)s knockouts", count) % {"count": count}
    if run.has_add_on:
        yield gettext("add-on")
