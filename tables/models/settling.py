"""What players say they have paid each other after a home game. None of it moves a chip."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tables.models.players import Player
from tables.models.tables import Table
from tables.models.tournaments import Tournament

ONE_NIGHT = Q(table__isnull=True) ^ Q(tournament__isnull=True)


class NightId(NamedTuple):
    """A night is a cash table or a tournament, and the other id is 0. It is written `12` or `t12`."""

    table: int = 0
    tournament: int = 0

    def __str__(self) -> str:
        return f"t{self.tournament}" if self.is_tournament else str(self.table)

    @property
    def is_tournament(self) -> bool:
        return self.tournament != 0

    @property
    def columns(self) -> dict[str, int | None]:
        return {"table_id": self.table or None, "tournament_id": self.tournament or None}

    @staticmethod
    def of(game: Table | Tournament) -> "NightId":
        """A tournament's table belongs to the tournament's night."""
        if isinstance(game, Tournament):
            return NightId(tournament=game.pk)
        return NightId(tournament=game.tournament_id) if game.tournament_id else NightId(table=game.pk)

    @staticmethod
    def among(nights: "Collection[NightId]") -> Q:
        """Returns the filter for rows that belong to these nights."""
        return Q(table__in=[night.table for night in nights]) | Q(tournament__in=[night.tournament for night in nights])


class CombinedNight(models.Model):
    """Nights in one group share a settle-up. A night is in at most one group, so no payment counts twice."""

    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="+")
    tournament = models.OneToOneField(Tournament, models.PROTECT, null=True, related_name="+")
    group = models.UUIDField(db_index=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=ONE_NIGHT, name="combined_is_one_night")]

    def __str__(self) -> str:
        return str(self.night)

    @property
    def night(self) -> NightId:
        return NightId(self.table_id or 0, self.tournament_id or 0)


class Payment(models.Model):
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="payments")
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="payments")
    is_joint = models.BooleanField(help_text="Made for several nights together, and not for this one alone.")
    payer = models.ForeignKey(Player, models.PROTECT, related_name="+")
    payee = models.ForeignKey(Player, models.PROTECT, related_name="+")
    cents = models.BigIntegerField(help_text="Hundredths, whatever the game's decimals.")
    marked_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    marked_at = models.DateTimeField(default=timezone.now)
    undone_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=ONE_NIGHT, name="payment_is_for_one_night"),
            models.CheckConstraint(condition=Q(cents__gt=0), name="payment_is_positive"),
            models.CheckConstraint(condition=~Q(payer=models.F("payee")), name="payment_has_two_parties"),
        ]

    def __str__(self) -> str:
        return f"{self.payer} to {self.payee}"


def combined_with(ids: Iterable[NightId]) -> set[NightId]:
    """These nights, and all that are settled together with any of them."""
    ids = set(ids)
    groups = CombinedNight.objects.filter(NightId.among(ids)).values("group")
    return ids | {combined.night for combined in CombinedNight.objects.filter(group__in=groups)}
