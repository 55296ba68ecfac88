"""A club's seasons. Standings are worked out from results whenever they are read, and only the winners are stored."""

from datetime import date

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tables.models.clubs import Club

MAX_SEASON_NAME_LENGTH = 60


class Season(models.Model):
    class Counts(models.TextChoices):
        ALL = "all", _("All nights")
        CASH = "cash", _("Cash games only")
        TOURNAMENTS = "tournaments", _("Tournaments only")

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    name = models.CharField(max_length=MAX_SEASON_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    first_date = models.DateField()
    last_date = models.DateField()
    counts = models.CharField(max_length=16, choices=Counts, default=Counts.ALL)
    formula = models.TextField(blank=True, help_text="The points for one result. Without it, members rank by net.")
    best_nights = models.PositiveIntegerField(null=True, help_text="How many of each member's nights count.")
    minimum_nights = models.PositiveIntegerField(default=0, help_text="A member with fewer has no rank.")
    answers = models.JSONField(default=dict, editable=False, help_text="What was typed to make the formula.")
    ended_on = models.DateField(null=True, help_text="When a host ended it.")
    winners = ArrayField(models.BigIntegerField(), default=list, help_text="Member ids, as they were when it ended.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "name_key"], name="one_season_a_name"),
            models.CheckConstraint(condition=Q(first_date__lte=F("last_date")), name="season_dates_are_in_order"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club_season", args=[self.club.key, self.pk])

    @property
    def last_counted_date(self) -> date:
        """A season that was ended early counts no later night."""
        return min(self.last_date, self.ended_on or self.last_date)

    @property
    def has_points(self) -> bool:
        """The net of a member's best nights differs from their whole net, so it is shown as points."""
        return bool(self.formula or self.best_nights)
