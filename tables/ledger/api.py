"""The caller's own transfers."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from engine.history.document import in_utc
from tables.ledger.queries.transfers import transfers_of
from tables.models import Account, Transfer
from tables.shared.api.fields import Named
from tables.shared.api.json_schema import one_of
from tables.shared.api.paging import Paged, newest_first, page_of
from tables.shared.api.route import Route, documented


class LedgerEntry(TypedDict):
    """`amount` is negative for what you paid. `account` is `wallet`, or `result` in the book of a home game."""

    id: int
    at: str
    reason: Annotated[str, one_of(Transfer.Reason.values)]
    account: Annotated[str, one_of([Account.Kind.WALLET.value, Account.Kind.RESULT.value])]
    amount: int
    decimals: int
    table: Named | None
    tournament: Named | None


class Ledger(Route):
    @documented("list_ledger", page_of(LedgerEntry), query=Paged)
    def get(self, request: Request) -> Response:
        """Your grants, buy-ins, cash-outs, corrections, prizes and refunds, newest first."""
        return newest_first(request, self.asked(Paged), transfers_of(self.caller), self._entry)

    def _entry(self, transfer: Transfer) -> LedgerEntry:
        is_paid_to_me = transfer.destination.player_id == self.caller.pk
        table, tournament = transfer.table, transfer.tournament
        return {
            "id": transfer.pk,
            "at": in_utc(transfer.at),
            "reason": transfer.reason,
            "account": (transfer.destination if is_paid_to_me else transfer.source).kind,
            "amount": transfer.amount if is_paid_to_me else -transfer.amount,
            "decimals": tournament.format.decimals if tournament else table.summary["decimals"] if table else 0,
            "table": {"id": table.pk, "name": table.name} if table else None,
            "tournament": {"id": tournament.pk, "name": tournament.name} if tournament else None,
        }
