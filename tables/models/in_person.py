"""A night that is played in person, kept as the list of steps that its hosts recorded."""

from functools import cached_property

from django.db import models
from django.urls import reverse

from engine import codec
from engine.tournament import Format
from tables.models.club_nights import ClubNight
from tables.models.clubs import Member
from tables.models.tables import new_key

MAX_COMMAND_ID_LENGTH = 64


class InPersonGame(models.Model):
    night = models.OneToOneField(ClubNight, models.CASCADE, primary_key=True, related_name="in_person")
    usual_buy_in = models.BigIntegerField(default=0, help_text="For a cash game, in cents.")
    stored_format = models.JSONField(null=True, editable=False, help_text="For a tournament.")
    clock_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    version = models.PositiveIntegerField(default=0, help_text="Goes up with each step, and with each undo.")

    def __str__(self) -> str:
        return str(self.night)

    def get_absolute_url(self) -> str:
        return reverse("club_in_person", args=[self.night.club.key, self.pk])

    @cached_property
    def format(self) -> Format:
        return codec.load(Format, self.stored_format)


class InPersonStep(models.Model):
    """Its facts hold whatever was decided or drawn at random, so that reading the steps again gives the same state."""

    game = models.ForeignKey(InPersonGame, models.CASCADE, related_name="steps", db_index=False)
    kind = models.CharField(max_length=16)
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="in_person_steps")
    facts = models.JSONField(default=dict)
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    at = models.BigIntegerField(help_text="Milliseconds since 1970.")
    command_id = models.CharField(max_length=MAX_COMMAND_ID_LENGTH, editable=False)
    version = models.PositiveIntegerField(help_text="The game's version when this was recorded, or undone.")
    is_undone = models.BooleanField("undone", default=False)
    undone_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "command_id"], name="one_step_a_command")]

    def __str__(self) -> str:
        return self.kind
