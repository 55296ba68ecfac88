import re
import secrets

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from engine import codec
from engine import table as engine
from engine.table.state import BotLevel
from engine.wording import game_title
from tables.models.players import Player

MAX_TABLE_NAME_LENGTH = 40
WALK_IN_NAME = gettext_noop("House table %(number)s")
PRACTICE_NAMES: dict[BotLevel, str] = {
    "normal": gettext_noop("Practice"),
    "strong": gettext_noop("Practice, strong bots"),
}


def new_key() -> str:
    """Returns 80 random bits, in characters that are safe to read aloud or paste into a chat."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


class JSONTextField(models.JSONField):
    """JSON that Postgres stores without parsing it. To look inside it in a query, cast it to a `JSONField`."""

    def db_type(self, connection: object) -> str:
        return "text"


class Table(models.Model):
    """The snapshot holds the table's whole state. Only the write path changes it, together with the columns derived
    from it.
    """

    class Kind(models.TextChoices):
        HOUSE = "house", _("House table")  # Buy-ins come from wallets.
        HOME = "home", _("Home game")  # Buy-ins go in the game's own ledger.
        TOURNAMENT = "tournament", _("Tournament table")  # Its chips are not in the ledger.

    name = models.CharField(max_length=MAX_TABLE_NAME_LENGTH)
    kind = models.CharField(max_length=16, choices=Kind)
    is_public = models.BooleanField("public", default=False)
    is_walk_in = models.BooleanField(default=False, editable=False, help_text="A house table that Play now fills.")
    is_imported = models.BooleanField(
        "imported", default=False, db_default=False, editable=False, help_text="It only holds hands dealt elsewhere."
    )
    owner = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="own_tables")
    tournament = models.ForeignKey("Tournament", models.PROTECT, null=True, blank=True, related_name="tables")
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    former_keys = ArrayField(models.CharField(max_length=32), default=list, editable=False)
    opened_at = models.DateTimeField(default=timezone.now, editable=False)

    snapshot = JSONTextField(editable=False)
    version = models.PositiveBigIntegerField(default=0, editable=False)
    is_halted = models.BooleanField("halted", default=False, editable=False)

    due_at = models.BigIntegerField(null=True, editable=False, help_text="The next deadline, in milliseconds.")
    summary = models.JSONField(editable=False, help_text="What a list of tables shows.")
    insiders = ArrayField(models.BigIntegerField(), default=list, editable=False, help_text="Seated, waiting, hosts.")
    shut_out = ArrayField(models.BigIntegerField(), default=list, editable=False, help_text="Removed by a host.")
    muted = ArrayField(models.BigIntegerField(), default=list, editable=False, help_text="Muted by a host.")
    watchers = ArrayField(models.BigIntegerField(), null=True, editable=False, help_text="Null if anyone may watch.")
    seated = models.PositiveSmallIntegerField(default=0, editable=False)
    hold = models.CharField(max_length=16, blank=True, editable=False, help_text="Why a tournament's table waits.")
    is_closed = models.BooleanField("closed", default=False, editable=False)

    class Meta:
        # An index on a column that every action changes, such as `due_at`, would have it write to all the indexes.
        indexes = [
            models.Index(fields=["id"], name="open_tables", condition=models.Q(is_closed=False)),
            models.Index(
                fields=["tournament", "seated", "id"],
                name="shortest_table",
                condition=models.Q(tournament__isnull=False, is_closed=False),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    @property
    def shown_name(self) -> str:
        """The name in the reader's language, if the site chose it. The stored name is English."""
        if self.kind != self.Kind.HOUSE:
            return self.name
        if self.is_walk_in and (numbered := re.fullmatch(WALK_IN_NAME % {"number": r"(\d+)"}, self.name)):
            return gettext(WALK_IN_NAME) % {"number": numbered[1]}
        return gettext(self.name) if self.name in PRACTICE_NAMES.values() else self.name

    @property
    def game_title(self) -> str:
        return game_title(self.summary["game"])

    def state(self) -> engine.TableState:
        """The state holds every card. Show it only through the engine's views."""
        return codec.load(engine.TableState, self.snapshot)


class Incident(models.Model):
    """Why a table was halted. The command was rolled back, so the table's snapshot is the state that it failed on."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="incidents")
    version = models.PositiveBigIntegerField()
    reason = models.TextField()
    command = models.CharField(max_length=32)
    arguments = models.JSONField(editable=False, help_text="May name a player's cards.")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.command} at version {self.version}"
