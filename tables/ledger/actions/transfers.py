"""Moving chips between accounts."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.errors import BrokenInvariant, Illegal
from tables.models import Account, Transfer


class Holder(NamedTuple):
    """Identifies an account. The account is created when it is first used."""

    kind: Account.Kind
    table: int | None = None
    player: int | None = None
    tournament: int | None = None

    @property
    def key(self) -> str:
        owners = {"t": self.table, "e": self.tournament, "p": self.player}
        return ":".join([self.kind.value, *(f"{letter}{pk}" for letter, pk in owners.items() if pk)])


class Move(NamedTuple):
    key: str
    reason: str
    source: Holder
    destination: Holder
    amount: int
    table: int | None = None
    player: int | None = None
    tournament: int | None = None


BANK = Holder(Account.Kind.BANK)


def lock(holders: set[Holder]) -> dict[Holder, Account]:
    """Locks the accounts in order of id, so that transactions cannot deadlock. Call it once, inside a transaction."""
    by_key = {holder.key: holder for holder in holders}
    existing = set(Account.objects.filter(key__in=by_key).values_list("key", flat=True))
    new = [
        Account(
            key=key, kind=holder.kind, table_id=holder.table, tournament_id=holder.tournament, player_id=holder.player
        )
        for key, holder in sorted(by_key.items())
        if key not in existing
    ]
    Account.objects.bulk_create(new, ignore_conflicts=True)
    locked = Account.objects.select_for_update(no_key=True).filter(key__in=by_key).order_by("pk")
    return {by_key[account.key]: account for account in locked}


def transfer(accounts: dict[Holder, Account], moves: Sequence[Move], at: datetime) -> None:
    rows = []
    for key, reason, giver, taker, amount, table, player, tournament in moves:
        source, destination = accounts[giver], accounts[taker]
        if source.balance < amount and giver.kind == Account.Kind.WALLET:
            raise Illegal("wallet_too_low", _("Your wallet does not hold that many chips."), maximum=source.balance)
        if source.balance < amount and giver.kind == Account.Kind.TABLE:
            raise BrokenInvariant(f"The table pays out {amount} chips and its account holds {source.balance}.")
        source.balance -= amount
        destination.balance += amount
        about = {"table_id": table, "player_id": player, "tournament_id": tournament, "at": at}
        rows.append(Transfer(key=key, reason=reason, source=source, destination=destination, amount=amount, **about))
    Transfer.objects.bulk_create(rows)
    Account.objects.bulk_update(accounts.values(), ["balance"], batch_size=200)
