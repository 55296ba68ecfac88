from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine import codec
from engine.table.commands import Restrict
from engine.tournament import Format, Stage, levels, payouts
from tables.models.players import Player
from tables.models.tables import MAX_TABLE_NAME_LENGTH, Table, new_key

# How long a tournament may stand idle before it is closed.
UNSTARTED_PUBLIC = timedelta(days=7)
UNSTARTED_PRIVATE = timedelta(days=60)
ABANDONED = timedelta(days=2)
PAUSED_BY_HOST = timedelta(days=30)

PauseReason = Literal["admin", "host", "absence"]


class Tournament(models.Model):
    """Change a tournament only while its row is locked. The row keeps running counts, so that no hand has to count all
    the entries.
    """

    class Kind(models.TextChoices):
        HOUSE = "house", _("Wallet chips")
        HOME = "home", _("Home game")  # Entries and prizes go in the tournament's own ledger.

    class Status(models.TextChoices):
        REGISTERING = "registering"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    name = models.CharField(max_length=MAX_TABLE_NAME_LENGTH)
    kind = models.CharField(max_length=16, choices=Kind)
    is_public = models.BooleanField("public", default=False)
    owner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="own_tournaments")
    co_hosts = ArrayField(models.BigIntegerField(), default=list, editable=False, help_text="Player ids, oldest first.")
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    former_keys = ArrayField(models.CharField(max_length=32), default=list, editable=False)
    shut_out = ArrayField(models.BigIntegerField(), default=list, editable=False, help_text="Removed by a host.")
    removals = ArrayField(
        models.BigIntegerField(), default=list, editable=False, help_text="Since the start, in order."
    )
    muted = ArrayField(models.BigIntegerField(), default=list, editable=False, help_text="Muted by a host.")
    no_spectators = models.BooleanField(default=False, editable=False)
    no_figures = models.BooleanField(default=False, db_default=False, editable=False)
    stored_format = models.JSONField(editable=False)
    opened_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, help_text="Without it, the host starts it, or it starts when full.")
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    status = models.CharField(max_length=16, choices=Status, default=Status.REGISTERING)
    is_paused = models.BooleanField("paused", default=False)
    is_paused_by_admin = models.BooleanField(default=False, editable=False)
    is_abandoned = models.BooleanField("abandoned", default=False, help_text="Every person who is still in is away.")
    idle_since = models.DateTimeField(null=True, editable=False, help_text="When it last stopped, or was edited.")
    played = models.BigIntegerField(default=0, help_text="Milliseconds on the tournament's clock.")
    clocked_at = models.BigIntegerField(default=0, help_text="When `played` was last brought up to date.")
    due_at = models.BigIntegerField(null=True, editable=False)
    highest_level = models.PositiveIntegerField(default=0, help_text="What has closed stays so if the host goes back.")

    entrants = models.PositiveIntegerField(default=0)
    remaining = models.PositiveIntegerField(default=0)
    open_tables = models.PositiveIntegerField(default=0)
    prize_pool = models.PositiveBigIntegerField(default=0)
    chips_in_play = models.PositiveBigIntegerField(default=0)
    is_hand_for_hand = models.BooleanField("hand for hand", default=False)
    needs_final_draw = models.BooleanField(default=False, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="tournament_due", condition=models.Q(due_at__isnull=False)),
            GinIndex(fields=["co_hosts"], name="tournament_co_hosts"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.key])

    @cached_property
    def format(self) -> Format:
        return codec.load(Format, self.stored_format)

    @property
    def stage(self) -> Stage:
        return levels.stage_at(self.format.levels, self.played)

    @property
    def prizes(self) -> list[int]:
        return payouts.prizes(self.prize_pool, self.entrants, self.format.split)

    @property
    def listed_facts(self) -> object:
        """Returns the facts in the tournament's lobby row that can change."""
        return self.status, self.entrants, self.remaining, self.takes_entries, self.is_abandoned, self.idle_since

    @property
    def host_ids(self) -> list[int]:
        return [self.owner_id, *self.co_hosts] if self.owner_id else []

    @property
    def restrictions(self) -> Restrict:
        """The command that tells a table who is shut out, who is muted and who may watch."""
        shut_out, muted, hosts = (tuple(map(str, ids)) for ids in (self.shut_out, self.muted, self.host_ids))
        return Restrict(shut_out, muted, hosts if self.no_spectators else None)

    @property
    def pause_reason(self) -> PauseReason | None:
        if self.is_paused:
            return "admin" if self.is_paused_by_admin else "host"
        return "absence" if self.is_abandoned else None

    @property
    def awaits_re_entry(self) -> bool:
        """One player is left, and the others are being offered a re-entry before the tournament ends."""
        return self.status == self.Status.RUNNING and self.remaining == 1

    @property
    def is_clock_running(self) -> bool:
        """A vote on a deal stops the clock as well, but that is not kept on this row."""
        is_stopped = self.pause_reason or self.awaits_re_entry or self.format.manual
        return self.status == self.Status.RUNNING and not is_stopped

    @property
    def closes_at(self) -> datetime | None:
        """When the tournament will be closed if it stays as idle as it is now."""
        since = self.idle_since or self.opened_at
        if self.status == self.Status.REGISTERING and not self.starts_at:
            return since + (UNSTARTED_PUBLIC if self.is_public else UNSTARTED_PRIVATE)
        if self.pause_reason in ("host", "absence"):
            return since + (PAUSED_BY_HOST if self.is_paused else ABANDONED)
        return None

    def is_within(self, last_level: int) -> bool:
        return self.status == self.Status.RUNNING and self.highest_level <= last_level

    @property
    def takes_entries(self) -> bool:
        return self.status == self.Status.REGISTERING or self.is_within(self.format.late_levels)

    @property
    def sells_rebuys(self) -> bool:
        return self.format.rebuys > 0 and self.is_within(self.format.rebuy_levels)

    @property
    def sells_add_ons(self) -> bool:
        return self.is_within(self.format.add_on_level) and self.highest_level == self.format.add_on_level

    @property
    def allows_deal(self) -> bool:
        """A deal can be made at the last table, once nothing more can be bought."""
        is_selling = self.takes_entries or self.sells_rebuys or self.is_within(self.format.add_on_level)
        return self.status == self.Status.RUNNING and self.open_tables == 1 and not is_selling

    @property
    def has_room(self) -> bool:
        return self.takes_entries and self.entrants < self.format.max_entrants


class Entry(models.Model):
    """One player's part in a tournament, through all their re-entries."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="entries")
    stack = models.PositiveBigIntegerField(default=0, help_text="As of their last hand.")
    place = models.PositiveIntegerField(null=True, help_text="Once they are out. A late entry moves it down.")
    is_removed = models.BooleanField("removed", default=False)
    is_absent = models.BooleanField("away", default=False, help_text="As of their last hand.")
    has_declined_re_entry = models.BooleanField(default=False, editable=False, help_text="Since they last went out.")
    bot_level = models.CharField(max_length=16, default="normal", db_default="normal", editable=False)

    re_entries = models.PositiveSmallIntegerField(default=0)
    rebuys = models.PositiveSmallIntegerField(default=0)
    has_add_on = models.BooleanField("add-on", default=False)
    knockouts = models.PositiveIntegerField(default=0)

    paid = models.PositiveBigIntegerField(default=0)
    bounties = models.PositiveBigIntegerField(default=0, help_text="Won, and paid with the prizes.")
    prize = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")]

    def __str__(self) -> str:
        return str(self.player)


class Deal(models.Model):
    """A proposal to end a tournament by agreement. It is deleted when anyone declines it or its time runs out."""

    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="+")
    method = models.CharField(max_length=16)
    proposed_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    amounts = models.JSONField(default=dict, help_text="By player id. Empty until the hand in play has ended.")
    agreed = models.JSONField(default=list)
    lapses_at = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.method


class UsedCommandId(models.Model):
    """The id of a command that was carried out, so that the same command sent again is refused."""

    pk = models.CompositePrimaryKey("tournament", "player", "command_id")
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    command_id = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.command_id


class Announcement(models.Model):
    """The tournament's log: what its host did, and what its director did."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="announcements")
    kind = models.CharField(max_length=32)
    by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    facts = models.JSONField(default=dict)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.kind


TOURNAMENT_DATE = Coalesce("started_at", "starts_at", "opened_at")
