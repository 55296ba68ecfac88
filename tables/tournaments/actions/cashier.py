"""A tournament's money. Its pool is an account, and its chips never touch the ledger."""

from collections.abc import Iterable

from tables.ledger.actions import transfers
from tables.ledger.actions.transfers import BANK, Holder, Move
from tables.models import Account, Entry, Tournament, Transfer
from tables.shared import clock
from tables.tournaments.wallet_rules import refill_refusal


def charge(tournament: Tournament, entry: Entry, amount: int) -> None:
    """Charges for a purchase. The entry must already count it, because the counts make the transfer's key."""
    if amount and (refusal := refill_refusal(tournament, entry.player)):
        raise refusal
    entry.paid += amount
    key = f"e{tournament.pk}:buys:{entry.pk}:{entry.re_entries + entry.rebuys + entry.has_add_on}"
    _make(
        [
            Move(
                key,
                Transfer.Reason.BUY_IN,
                _player_account(tournament, entry),
                _pool(tournament),
                amount,
                **_tags(tournament, entry),
            )
        ]
    )


def refund(tournament: Tournament, entries: Iterable[Entry]) -> None:
    _pay_out(tournament, Transfer.Reason.REFUND, [(entry, entry.paid) for entry in entries])


def refund_down_to(tournament: Tournament, entries: Iterable[Entry], price: int) -> None:
    """Before the start, gives back what each entry paid above a new, lower price."""
    _make(
        [
            Move(
                f"e{tournament.pk}:repriced:{entry.pk}:{price}",
                Transfer.Reason.REFUND,
                _pool(tournament),
                _player_account(tournament, entry),
                entry.paid - price,
                **_tags(tournament, entry),
            )
            for entry in entries
        ]
    )
    tournament.entries.update(paid=price)


def pay_prizes(tournament: Tournament, entries: Iterable[Entry]) -> None:
    _pay_out(tournament, Transfer.Reason.PRIZE, [(entry, entry.prize + entry.bounties) for entry in entries])


def _pay_out(tournament: Tournament, reason: str, amounts: list[tuple[Entry, int]]) -> None:
    """An entry is paid out only once, as a refund or as a prize, because both use the same transfer key."""
    _make(
        [
            Move(
                f"e{tournament.pk}:settles:{entry.pk}",
                reason,
                _pool(tournament),
                _player_account(tournament, entry),
                amount,
                **_tags(tournament, entry),
            )
            for entry, amount in amounts
        ]
    )


def _make(moves: list[Move]) -> None:
    if moves := [move for move in moves if move.amount]:
        accounts = transfers.lock({holder for move in moves for holder in (move.source, move.destination)})
        transfers.transfer(accounts, moves, clock.as_datetime(clock.now()))


def _tags(tournament: Tournament, entry: Entry) -> dict[str, int]:
    return {"tournament": tournament.pk, "player": entry.player_id}


def _pool(tournament: Tournament) -> Holder:
    return Holder(Account.Kind.POOL, tournament=tournament.pk)


def _player_account(tournament: Tournament, entry: Entry) -> Holder:
    if tournament.kind == Tournament.Kind.HOME:
        return Holder(Account.Kind.RESULT, player=entry.player_id, tournament=tournament.pk)
    return BANK if entry.player.is_bot else Holder(Account.Kind.WALLET, player=entry.player_id)
