"""One person who played a night as two players: their request for their place, and the merge of their two lines."""

from collections.abc import Collection

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.models.players import Player
from tables.models.settling import ONE_NIGHT, NightId
from tables.models.tables import Table
from tables.models.tournaments import Tournament


class Merge(models.Model):
    """A host's word that the results, debts and payments of `source` are those of `target`, in these nights. It is
    applied when a ledger is read, so no transfer or payment is rewritten and it can always be undone.
    """

    table_ids = ArrayField(models.BigIntegerField())
    tournament_ids = ArrayField(models.BigIntegerField())
    source = models.ForeignKey(Player, models.PROTECT, related_name="+")
    target = models.ForeignKey(Player, models.PROTECT, related_name="+")
    is_claim = models.BooleanField(help_text="The target asked for the source's place, and goes by the source's name.")
    merged_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    merged_at = models.DateTimeField(default=timezone.now)
    undone_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        default_permissions = ()
        indexes = [GinIndex(fields=["table_ids", "tournament_ids"], name="merges_by_night")]
        constraints = [models.CheckConstraint(condition=~Q(source=models.F("target")), name="merge_has_two_players")]

    def __str__(self) -> str:
        return f"{self.source} into {self.target}"

    @property
    def nights(self) -> set[NightId]:
        return {*(NightId(table=pk) for pk in self.table_ids), *(NightId(tournament=pk) for pk in self.tournament_ids)}

    @staticmethod
    def columns(nights: Collection[NightId]) -> dict[str, list[int]]:
        return {
            "table_ids": [night.table for night in nights if night.table],
            "tournament_ids": [night.tournament for night in nights if night.tournament],
        }

    @staticmethod
    def among(nights: Collection[NightId]) -> Q:
        """Returns the filter for merges that cover any of these nights."""
        ids = Merge.columns(nights)
        return Q(table_ids__overlap=ids["table_ids"]) | Q(tournament_ids__overlap=ids["tournament_ids"])


class Claim(models.Model):
    """`claimant` says that they are the guest `holder`, and asks a host for that guest's place in one night."""

    class Status(models.TextChoices):
        ASKED = "asked"
        CONFIRMED = "confirmed"  # A tournament's entry has yet to move, which it does between hands.
        GRANTED = "granted"
        REFUSED = "refused"

    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="claims")
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="claims")
    holder = models.ForeignKey(Player, models.PROTECT, related_name="+")
    claimant = models.ForeignKey(Player, models.PROTECT, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.ASKED)
    expires_at = models.DateTimeField()
    answered_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=ONE_NIGHT, name="claim_is_for_one_night")]

    def __str__(self) -> str:
        return f"{self.claimant} for {self.holder}"

    @property
    def night(self) -> NightId:
        return NightId(self.table_id or 0, self.tournament_id or 0)
