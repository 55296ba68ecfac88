"""A club, its members, its saved set-ups and its record of changes."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine import codec
from engine.table import Settings
from engine.tournament import Format
from tables.models.players import Player
from tables.models.tables import MAX_TABLE_NAME_LENGTH, new_key

MAX_CLUB_NAME_LENGTH = 60
MAX_MEMBER_NAME_LENGTH = 60
MAX_PAYMENT_NOTE_LENGTH = 200


class Club(models.Model):
    """Change a club, or anything in it, only while its row is locked."""

    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH)
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    join_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    founded_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.key])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def date_at(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def today(self) -> date:
        return self.date_at(timezone.now())


class MemberQuerySet(models.QuerySet["Member"]):
    def unmerged(self) -> "MemberQuerySet":
        """Everyone who can have results, including drop-ins and those who have left."""
        return self.filter(merged_into=None)

    def current(self) -> "MemberQuerySet":
        """Those who are in the club now, with or without a login."""
        return self.unmerged().filter(status=Member.Status.CURRENT)

    def claimable(self) -> "MemberQuerySet":
        return self.unmerged().filter(player=None)

    def with_access(self) -> "MemberQuerySet":
        """Those whose login opens the club."""
        return self.current().filter(player__is_active=True)


class Member(models.Model):
    """A line in a club's books. It stays when its person leaves, because other members' results depend on it."""

    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        HOST = "host", pgettext_lazy("role", "Host")
        MEMBER = "member", _("Member")

    class Status(models.TextChoices):
        CURRENT = "current", _("In the club")
        # Translators: Someone who played in one of a club's games without joining it.
        DROP_IN = "drop_in", _("Drop-in")  # They played in one of the club's online nights, and never joined.
        LEFT = "left", pgettext_lazy("left the club", "Left")
        REMOVED = "removed", pgettext_lazy("member", "Removed")  # The join link does not let them back in.

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    name = models.CharField(max_length=MAX_MEMBER_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    status = models.CharField(max_length=16, choices=Status, default=Status.CURRENT)
    payment_note = models.CharField(max_length=MAX_PAYMENT_NOTE_LENGTH, blank=True)
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="merged")
    lent_name_key = models.TextField(blank=True, help_text="The name that a merge gave to the member who was kept.")
    claims = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="claimants", help_text="Until a host confirms or declines."
    )
    joined_at = models.DateTimeField(default=timezone.now)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "name_key"], name="one_member_a_name"),
            models.UniqueConstraint(fields=["club", "player"], name="one_member_a_player"),
            models.CheckConstraint(condition=~Q(merged_into=F("pk")), name="member_is_merged_into_another"),
            models.CheckConstraint(
                condition=Q(role="member") | Q(player__isnull=False, status="current", merged_into=None),
                name="hosts_are_in_the_club",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class ClubSetup(models.Model):
    """The settings of a table, or the format of a tournament, saved to be opened again."""

    class Kind(models.TextChoices):
        TABLE = "table", _("Cash table")
        TOURNAMENT = "tournament", _("Tournament")

    club = models.ForeignKey(Club, models.CASCADE, related_name="setups")
    name = models.CharField(max_length=MAX_TABLE_NAME_LENGTH)
    kind = models.CharField(max_length=16, choices=Kind)
    stored_rules = models.JSONField(editable=False)
    answers = models.JSONField(default=dict, editable=False, help_text="What was typed, to fill the form in again.")

    class Meta:
        verbose_name = "club set-up"

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Settings | Format:
        if self.kind == self.Kind.TABLE:
            return codec.load(Settings, self.stored_rules)
        return codec.load(Format, self.stored_rules)


class ClubChange(models.Model):
    """One entry in the record that every member can read. The facts name members by id, and never by name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=32)
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+", help_text="Null for the site itself.")
    night = models.ForeignKey("ClubNight", models.SET_NULL, null=True, related_name="changes")
    facts = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind
