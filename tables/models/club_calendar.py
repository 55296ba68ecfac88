"""A club's calendar, the answers to it, and the messages that wait to go out."""

import uuid
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tables.models.club_nights import ClubNight
from tables.models.clubs import Club, ClubSetup, Member
from tables.models.tables import MAX_TABLE_NAME_LENGTH, new_key

MAX_PLACE_LENGTH = 200
MAX_WEBHOOK_LENGTH = 300
REGISTRATION_TIME = timedelta(minutes=30)


class NightDetails(models.Model):
    """What a schedule gives to each of its dates. A night without a place is online."""

    name = models.CharField(max_length=MAX_TABLE_NAME_LENGTH, blank=True)
    time = models.TimeField(help_text="In the club's time zone.")
    setup = models.ForeignKey(ClubSetup, models.SET_NULL, null=True, related_name="+")
    place = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    limit = models.PositiveIntegerField(null=True, help_text="Those who say yes after this many are put on a list.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name or str(_("Poker night"))


class Schedule(NightDetails):
    """The rule for a single or a recurring night. Its next dates are stored as rows of `ScheduledNight`."""

    class Repeat(models.TextChoices):
        NEVER = "never", _("Just once")
        WEEKLY = "weekly", _("Every week")
        EVERY_OTHER_WEEK = "every_other_week", _("Every other week")
        NTH_WEEKDAY = "nth_weekday", _("Monthly, such as every second Friday")
        LAST_WEEKDAY = "last_weekday", _("Monthly, such as every last Friday")

    club = models.ForeignKey(Club, models.CASCADE, related_name="schedules")
    host = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    repeat = models.CharField(max_length=16, choices=Repeat, default=Repeat.NEVER)
    first_date = models.DateField()
    last_date = models.DateField(null=True)
    is_ended = models.BooleanField("ended by a host", default=False)
    form_key = models.CharField(max_length=32, blank=True, help_text="Lets a form that is sent twice act once.")

    @property
    def repeats(self) -> bool:
        return self.repeat != self.Repeat.NEVER


class ScheduledNight(NightDetails):
    """One date in the calendar. Its row outlives the game that it opens, so that it never opens a second one."""

    class Status(models.TextChoices):
        PLANNED = "planned"
        SKIPPED = "skipped"
        DROPPED = "dropped"  # The schedule no longer has this date. The row stays so that calendars learn of that.

    class Outcome(models.TextChoices):
        PENDING = "pending"
        OPENED = "opened"
        PASSED = "passed"  # Its time came, and there was nothing to open.
        MISSED = "missed"  # The site was not running.
        REFUSED = "refused"  # No host of the club was allowed to open the game.

    club = models.ForeignKey(Club, models.CASCADE, related_name="scheduled_nights", db_index=False)
    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="dates", db_index=False)
    original_date = models.DateField(help_text="The date that the schedule gave it, before any change.")
    date = models.DateField()
    starts_at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.PLANNED)
    outcome = models.CharField(max_length=16, choices=Outcome, default=Outcome.PENDING)
    is_reminded = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, help_text="When the worker next has something to do for it.")
    night = models.OneToOneField(ClubNight, models.SET_NULL, null=True, related_name="scheduled")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    sequence = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["club", "starts_at"], name="club_calendar"),
            models.Index(fields=["due_at"], name="due_scheduled_nights", condition=Q(due_at__isnull=False)),
        ]
        constraints = [models.UniqueConstraint(fields=["schedule", "original_date"], name="one_night_a_date")]

    def get_absolute_url(self) -> str:
        return reverse("club_date", args=[self.club.key, self.pk])

    @property
    def is_planned(self) -> bool:
        return self.status == self.Status.PLANNED

    @property
    def is_pending(self) -> bool:
        return self.outcome == self.Outcome.PENDING

    @property
    def is_tournament(self) -> bool:
        return self.setup is not None and self.setup.kind == ClubSetup.Kind.TOURNAMENT

    @property
    def opens_at(self) -> datetime:
        """A tournament opens early, because its players have to register before it starts."""
        return self.starts_at - REGISTRATION_TIME if self.is_tournament else self.starts_at


class Answer(models.Model):
    """A changed answer is a new row, so the order of the ids is the order of the waiting list."""

    class Choice(models.TextChoices):
        YES = "yes", _("Yes")
        MAYBE = "maybe", _("Maybe")
        NO = "no", _("No")

    scheduled = models.ForeignKey(ScheduledNight, models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="answers")
    choice = models.CharField(max_length=8, choices=Choice)
    was_waiting = models.BooleanField(default=False, help_text="Used only to tell a member that they have moved up.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scheduled", "member"], name="one_answer_a_member")]

    def __str__(self) -> str:
        return self.choice


class CalendarFeed(models.Model):
    """The key is a secret, which lets a calendar program read the club's dates and nothing else."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)

    def __str__(self) -> str:
        return str(self.member)

    def get_absolute_url(self) -> str:
        return reverse("club_feed", args=[self.key])


class ClubWebhook(models.Model):
    """The address is a secret. Only the code that posts to it may read it."""

    class Service(models.TextChoices):
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"

    club = models.OneToOneField(Club, models.CASCADE, related_name="+")
    service = models.CharField(max_length=16, choices=Service)
    address = models.CharField(max_length=MAX_WEBHOOK_LENGTH, blank=True, help_text="Blank once it has been deleted.")
    language = models.CharField(max_length=16, db_default="en", default="en")
    free_at = models.DateTimeField(help_text="Nothing is posted before this time.")
    has_failed = models.BooleanField("last post failed", default=False)

    def __str__(self) -> str:
        return self.get_service_display()


class ClubMessage(models.Model):
    """A message that waits to go to a webhook or, if it has none, by Web Push. It is worded when it is sent."""

    class Kind(models.TextChoices):
        REMINDER = "reminder"
        OPENED = "opened"
        CALLED_OFF = "called_off"
        MOVED_UP = "moved_up"
        RESULTS = "results"
        CONNECTED = "connected"

    club = models.ForeignKey(Club, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=16, choices=Kind)
    webhook = models.ForeignKey(ClubWebhook, models.CASCADE, null=True, related_name="messages")
    scheduled = models.ForeignKey(ScheduledNight, models.CASCADE, null=True, related_name="messages")
    night = models.ForeignKey(ClubNight, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", help_text="If it is for one only.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.kind
