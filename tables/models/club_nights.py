"""A club's nights, their results, and the payments between its members. Every amount is in cents."""

from typing import NamedTuple

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.models.clubs import Club, Member
from tables.models.settling import NightId, Payment
from tables.models.tables import MAX_TABLE_NAME_LENGTH, Table
from tables.models.tournaments import Tournament


class ClubNight(models.Model):
    """A night of any kind. It has results once it is final, and not before."""

    class Kind(models.TextChoices):
        ONLINE = "online", _("Online")
        IN_PERSON = "in_person", _("In person")
        ENTERED = "entered", _("Entered as results")
        IMPORTED = "imported", _("Imported")

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    is_tournament = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_TABLE_NAME_LENGTH, blank=True)
    date = models.DateField(help_text="In the club's time zone.")
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="club_night")
    tournament = models.OneToOneField(Tournament, models.PROTECT, null=True, related_name="club_night")
    is_final = models.BooleanField("final", default=False)
    in_balance = models.BooleanField(default=True, help_text="False for a night that was settled by itself.")
    source_key = models.CharField(
        max_length=100, blank=True, help_text="Names the form or file that it came from, so that it is added once."
    )
    recorded_at = models.DateTimeField(null=True, help_text="When it became final.")

    class Meta:
        indexes = [
            models.Index(fields=["club", "-date", "-id"], name="latest_club_nights"),
            models.Index(fields=["club"], name="unfinished_club_nights", condition=Q(is_final=False)),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(table=None) | Q(tournament=None), name="club_night_is_one_game"),
            models.UniqueConstraint(
                fields=["club", "source_key"], condition=~Q(source_key=""), name="one_club_night_a_source"
            ),
        ]

    def __str__(self) -> str:
        return self.name or str(_("Tournament") if self.is_tournament else _("Cash game"))

    def get_absolute_url(self) -> str:
        return reverse("club_night", args=[self.club.key, self.pk])

    @property
    def ledger_id(self) -> NightId | None:
        """Returns the id of an online night's own ledger."""
        is_online = self.kind == self.Kind.ONLINE
        return NightId(self.table_id or 0, self.tournament_id or 0) if is_online else None


class ResultLine(NamedTuple):
    """What was recorded for one member in one night. `member` is their id, and None means that it is not known."""

    member: int
    net: int
    bought_in: int | None = None
    place: int | None = None
    knockouts: int = 0


class ClubResult(models.Model):
    """A member has at most one row in a night. A merge moves and adds up rows, so readers need not know of merges."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="results", db_index=False)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="results")
    net = models.BigIntegerField()
    bought_in = models.BigIntegerField(null=True)
    place = models.PositiveIntegerField(null=True)
    knockouts = models.PositiveIntegerField(default=0)
    merged_lines = models.JSONField(
        default=list, editable=False, help_text="The lines as they were recorded, if a merge has moved any of them."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_result_a_member")]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def line(self) -> ResultLine:
        return ResultLine(self.member_id, self.net, self.bought_in, self.place, self.knockouts)

    @property
    def recorded_lines(self) -> list[ResultLine]:
        return [ResultLine(**line) for line in self.merged_lines] or [self.line]


class ClubPayment(models.Model):
    """A payment that members say they have made. Payer and payee stay as they were marked, whatever is merged later."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments")
    payer = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    payee = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    cents = models.BigIntegerField()
    marked_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    marked_at = models.DateTimeField(default=timezone.now)
    is_undone = models.BooleanField("undone", default=False)
    undone_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # These two are set on the copy of a payment that was marked on an online night's own ledger.
    original = models.OneToOneField(Payment, models.CASCADE, null=True, related_name="+")
    night = models.ForeignKey(ClubNight, models.CASCADE, null=True, related_name="payments")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(cents__gt=0), name="club_payment_is_positive"),
            models.CheckConstraint(condition=~Q(payer=F("payee")), name="club_payment_has_two_parties"),
        ]

    def __str__(self) -> str:
        return f"{self.payer} to {self.payee}"
