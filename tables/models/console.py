"""The admin's own records: who may join, notices, and the log of what admins did."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.models.players import Player
from tables.models.tables import Table, new_key
from tables.models.tournaments import Tournament

MAX_NOTICE_LENGTH = 300
MAX_REASON_LENGTH = 200


class SiteRules(models.Model):
    """The site's rules for joining and hosting. There is at most one row, and without it the defaults apply."""

    class Registration(models.TextChoices):
        OPEN = "open"
        INVITE = "invite", "Invite-only"
        CLOSED = "closed"

    class Hosting(models.TextChoices):
        ANYONE = "anyone", "Any player"
        ACCOUNTS = "accounts", "Players who have an account"
        STAFF = "staff", "Only admins and staff"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    registration = models.CharField(max_length=16, choices=Registration, default=Registration.OPEN)
    allows_guests = models.BooleanField(default=True)
    hosting = models.CharField(max_length=16, choices=Hosting, default=Hosting.ANYONE, db_default=Hosting.ANYONE)

    class Meta:
        verbose_name_plural = "site rules"
        default_permissions = ("change",)
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_set_of_rules")]

    def __str__(self) -> str:
        hosts = "" if self.hosting == self.Hosting.ANYONE else f", hosted by {self.hosting}"
        if self.registration == self.Registration.CLOSED:
            return f"Closed{hosts}"
        return f"{self.get_registration_display()}, guests {'on' if self.allows_guests else 'off'}{hosts}"


class Invitation(models.Model):
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    label = models.CharField("for", max_length=60)
    places = models.PositiveIntegerField(help_text="How many accounts it can make.")
    used = models.PositiveIntegerField(default=0)
    made_at = models.DateTimeField("made", default=timezone.now)
    expires_at = models.DateTimeField("expires")
    is_revoked = models.BooleanField("revoked", default=False)

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return f"{reverse('signup')}?invitation={self.key}"

    @property
    def status(self) -> str:
        if self.is_revoked or self.used >= self.places:
            return "revoked" if self.is_revoked else "used up"
        return "open" if self.expires_at > timezone.now() else "expired"


class Notice(models.Model):
    """A message from the operator to all players. Only the newest one is shown."""

    text = models.CharField(max_length=MAX_NOTICE_LENGTH)
    sent_at = models.DateTimeField("sent", default=timezone.now)
    ends_at = models.DateTimeField("ends", null=True)

    def __str__(self) -> str:
        return self.text

    @property
    def is_showing(self) -> bool:
        return self.ends_at is None or self.ends_at > timezone.now()


class AuditRun(models.Model):
    started_at = models.DateTimeField("started", default=timezone.now)
    finished_at = models.DateTimeField("finished", null=True)
    differences = models.PositiveIntegerField(default=0)
    findings = models.JSONField(default=list, help_text="The first of the differences.")
    covered = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name = "audit"

    def __str__(self) -> str:
        return f"Audit {self.pk}"


class AdminAct(models.Model):
    """A record of an admin's act. It is written in the act's own transaction, and never changed."""

    key = models.CharField(max_length=64, unique=True, editable=False, help_text="Of the form, which acts only once.")
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    act = models.CharField(max_length=64)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    details = models.TextField(blank=True)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        permissions = [
            ("mute_player", "Can mute a player"),
            ("reset_password", "Can reset a password"),
            ("move_chips", "Can grant and take chips"),
            ("void_hand", "Can void a hand"),
        ]

    def __str__(self) -> str:
        return self.act
