"""Double entry: a transfer takes from one account what it gives to another, so the balances sum to zero."""

from django.db import models
from django.utils import timezone

from tables.models.players import Player
from tables.models.tables import Table
from tables.models.tournaments import Tournament


class Account(models.Model):
    class Kind(models.TextChoices):
        BANK = "bank"  # Where the house's play chips come from.
        WALLET = "wallet"  # A player's chips for house tables.
        TABLE = "table"  # Stacks, pots and pending top-ups.
        RESULT = "result"  # A player's cash-outs less buy-ins in one home game or home tournament.
        POOL = "pool"  # A tournament's prizes and bounties, until they are paid.
        RAKE = "rake"  # The rake that one table has taken.

    kind = models.CharField(max_length=16, choices=Kind)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="accounts")
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="accounts")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="accounts")
    key = models.CharField(max_length=64, unique=True, editable=False)
    balance = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["kind", "id"], name="accounts_by_kind")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(balance__gte=0) | models.Q(kind__in=["bank", "result"]), name="no_overdraft"
            )
        ]

    def __str__(self) -> str:
        return self.key


class Transfer(models.Model):
    class Reason(models.TextChoices):
        GRANT = "grant"
        BUY_IN = "buy_in", "Buy-in"
        CASH_OUT = "cash_out", "Cash-out"
        CORRECTION = "correction"
        RAKE = "rake"
        PRIZE = "prize"
        REFUND = "refund"

    key = models.CharField(max_length=64, unique=True, help_text="Names its cause, which can move chips only once.")
    reason = models.CharField(max_length=16, choices=Reason)
    source = models.ForeignKey(Account, models.PROTECT, related_name="debits")
    destination = models.ForeignKey(Account, models.PROTECT, related_name="credits")
    amount = models.BigIntegerField()
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="transfers")
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="transfers")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="transfers")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["reason", "id"], name="transfers_by_reason")]
        constraints = [models.CheckConstraint(condition=models.Q(amount__gt=0), name="transfer_is_positive")]

    def __str__(self) -> str:
        return self.key
