"""The transfers behind a table's buy-ins, cash-outs, corrections and rake."""

from datetime import datetime

from engine.errors import BrokenInvariant
from engine.events import Event
from engine.table.audit import CHIP_FLOWS, chip_flows
from tables.ledger.actions.transfers import BANK, Holder, Move, lock, transfer
from tables.models import Account, Player, Table, Transfer
from tables.play.snapshots import StoredTable


def record(table: StoredTable, events: list[Event], at: datetime) -> None:
    """Make the transfers behind a table's events."""
    flows = chip_flows(events)
    if not flows or table.tournament:
        return
    table_account = Holder(Account.Kind.TABLE, table.id)
    moves = []
    for number, event in enumerate(flows):
        player = None if event["type"] == "rake" else int(event["player"])
        inward = CHIP_FLOWS[event["type"]] * event["amount"]
        other = _counterpart(table, event["type"], player)
        source, destination = (other, table_account) if inward > 0 else (table_account, other)
        key = f"t{table.id}:v{table.version}:{number}"
        moves.append(Move(key, event["type"], source, destination, abs(inward), table.id, player))
    accounts = lock({holder for move in moves for holder in (move.source, move.destination)})
    transfer(accounts, moves, at)
    if accounts[table_account].balance != table.state.chips:
        raise BrokenInvariant(
            f"The table holds {table.state.chips} chips and its account {accounts[table_account].balance}."
        )


def _counterpart(table: StoredTable, reason: str, player: int | None) -> Holder:
    if player is None:
        return Holder(Account.Kind.RAKE, table.id)
    if table.kind == Table.Kind.HOME:
        return Holder(Account.Kind.RESULT, table.id, player)
    if reason == Transfer.Reason.CORRECTION or Player.objects.filter(pk=player, is_bot=True).exists():
        return BANK
    return Holder(Account.Kind.WALLET, player=player)
