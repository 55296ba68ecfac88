"""A tournament's money. Its pool is an account, and its chips never touch the ledger."""

from collections.abc import Iterable

from tables.ledger.actions import transfers
from tables.ledger.actions.transfers import BANK, Holder, Move
from tables.models import Account, Entry, Tournament, Transfer
from tables.shared import clock


def charge(event: Tournament, entry: Entry, amount: int) -> None:
    """For the purchase that the entry has just counted."""
    entry.paid += amount
    key = f"e{event.pk}:buys:{entry.pk}:{entry.re_entries + entry.rebuys + entry.has_add_on}"
    _make([Move(key, Transfer.Reason.BUY_IN, _purse(event, entry), _pool(event), amount, **_tags(event, entry))])


def refund(event: Tournament, entries: Iterable[Entry]) -> None:
    _pay_out(event, Transfer.Reason.REFUND, [(entry, entry.paid) for entry in entries])


def pay_prizes(event: Tournament, entries: Iterable[Entry]) -> None:
    _pay_out(event, Transfer.Reason.PRIZE, [(entry, entry.prize + entry.bounties) for entry in entries])


def _pay_out(event: Tournament, reason: str, amounts: list[tuple[Entry, int]]) -> None:
    """An entry is settled once, by a refund or by a prize: the two share a key."""
    _make(
        [
            Move(
                f"e{event.pk}:settles:{entry.pk}",
                reason,
                _pool(event),
                _purse(event, entry),
                amount,
                **_tags(event, entry),
            )
            for entry, amount in amounts
        ]
    )


def _make(moves: list[Move]) -> None:
    if moves := [move for move in moves if move.amount]:
        accounts = transfers.lock({holder for move in moves for holder in (move.source, move.destination)})
        transfers.transfer(accounts, moves, clock.as_datetime(clock.now()))


def _tags(event: Tournament, entry: Entry) -> dict[str, int]:
    return {"tournament": event.pk, "player": entry.player_id}


def _pool(event: Tournament) -> Holder:
    return Holder(Account.Kind.POOL, tournament=event.pk)


def _purse(event: Tournament, entry: Entry) -> Holder:
    if event.kind == Tournament.Kind.HOME:
        return Holder(Account.Kind.RESULT, player=entry.player_id, tournament=event.pk)
    return BANK if entry.player.is_bot else Holder(Account.Kind.WALLET, player=entry.player_id)
