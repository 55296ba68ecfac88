from django.db import models

from tables.models.narrow_columns import NarrowPlayerKey
from tables.models.players import Player
from tables.models.tables import Table
from tables.models.tournaments import Tournament

# An audience is fixed at the deal: everyone, a private tournament ("e5"), or one link of a private table ("t12.0").
EVERYONE = "all"
CLUB = "c"  # With a club's id, this is the audience of the hands that it has imported.

# A finished hand takes a serial from this sequence. Until it commits, it holds an advisory lock whose key is the offset
# plus an earlier serial. Readers stop at the lowest such serial, so they never skip a hand that has yet to commit.
SERIALS = "tables_hand_serial"
SERIAL_LOCK_OFFSET = 2**62


def _in_order(name: str, *fields: str, **only: bool) -> models.Index:
    """The finished hands of one audience, in the order of their serials."""
    condition = models.Q(serial__isnull=False, **only)
    return models.Index(fields=[*fields, "audience", "serial"], condition=condition, name=name)


class Hand(models.Model):
    """A hand's public outline. What happened in it is in the action log."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=32)
    limit = models.CharField(max_length=16)
    big_blind = models.PositiveBigIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    pot = models.PositiveBigIntegerField(default=0)
    rake = models.PositiveBigIntegerField(default=0)

    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, related_name="+", db_index=False)
    audience = models.CharField(max_length=32, db_collation="C", default="", editable=False)
    serial = models.BigIntegerField(null=True, editable=False)

    class Meta:
        indexes = [
            _in_order("hands_of_audience"),
            _in_order("hands_of_game", "game"),
            _in_order("hands_of_table", "table"),
            _in_order("hands_of_tournament", "tournament", tournament__isnull=False),
            models.Index(fields=["serial"], condition=models.Q(serial__isnull=False), name="hands_in_line"),
            models.Index(fields=["ended_at"], include=["serial"], name="hands_by_time"),
        ]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_hand_a_number")]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    @property
    def is_imported(self) -> bool:
        return self.audience.startswith(CLUB)


class _Seat(models.Model):
    """A player in a hand. The row repeats the hand's audience and serial, so that one index finds a player's hands."""

    pk = models.CompositePrimaryKey("hand", "seat")
    seat = models.PositiveSmallIntegerField()
    starting_stack = models.PositiveBigIntegerField()
    finishing_stack = models.PositiveBigIntegerField(null=True)
    audience = models.CharField(max_length=32, db_collation="C")
    serial = models.BigIntegerField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Seat {self.seat}"


class UncountedSeat(_Seat):
    """A seat from the deal until its hand is counted, when its `Result` takes its place."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="+", db_index=False)
    player = NarrowPlayerKey(Player, models.PROTECT, related_name="+", db_index=False)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "audience", "serial"], name="uncounted_seats_of_player")]


class Participant(_Seat):
    """Every seat of every hand. It is a read-only view of `UncountedSeat` and `Result` together."""

    hand = models.ForeignKey(Hand, models.DO_NOTHING, related_name="participants")
    player = models.ForeignKey(Player, models.DO_NOTHING, related_name="+")

    class Meta:
        default_permissions = ()
        managed = False


class Admission(models.Model):
    """Someone who was seated, waiting or hosting when a private table dealt a hand to this audience."""

    pk = models.CompositePrimaryKey("player", "audience")
    player = models.ForeignKey(Player, models.PROTECT, related_name="admissions", db_index=False)
    audience = models.CharField(max_length=32, db_collation="C")
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)

    def __str__(self) -> str:
        return self.audience


class ActionLog(models.Model):
    """One row for each version of a table: the command that made it, and all that happened. Most rows of an old
    hand become a `PackedHand`.
    """

    table = models.ForeignKey(Table, models.PROTECT, related_name="log", db_index=False)
    version = models.PositiveBigIntegerField()
    hand_number = models.PositiveIntegerField(help_text="The hand in play, or else the last one.")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    command = models.CharField(max_length=32)
    command_id = models.CharField(max_length=64, blank=True)
    format = models.PositiveSmallIntegerField()
    events = models.JSONField(editable=False, help_text="Holds every card. Read it only through `seen_by`.")
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["table", "hand_number"], name="log_of_hand")]
        constraints = [
            models.UniqueConstraint(fields=["table", "version"], name="one_entry_a_version"),
            models.UniqueConstraint(
                fields=["table", "player", "command_id"], condition=~models.Q(command_id=""), name="one_use_of_an_id"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.command} at version {self.version}"


class PackedHand(models.Model):
    """Log entries of one hand, compressed by `tables.play.log_format`."""

    pk = models.CompositePrimaryKey("table", "hand_number")
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    first_version = models.PositiveBigIntegerField()
    hand_number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField()
    entries = models.BinaryField(help_text="Holds every card.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Hand {self.hand_number}"


class PackingCursor(models.Model):
    """The one row that holds the serial of the last hand that packing has passed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    serial = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"At serial {self.serial}"
