"""What a club has imported. Every row names the file that brought it, so that an import can be undone."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.models.club_nights import ClubNight
from tables.models.clubs import Club, Member
from tables.models.hands import Hand
from tables.models.players import Player

MAX_FILE_NAME_LENGTH = 200
NO_MEMBER = 0  # Among a hand's members, for a bot.


class Import(models.Model):
    """The files that a host uploaded together, or gave to one command."""

    class Stage(models.TextChoices):
        READING = "reading", pgettext_lazy("stage of an import", "Reading")
        REVIEW = "review", _("Waiting for answers")
        SAVING = "saving", pgettext_lazy("stage of an import", "Saving")
        DONE = "done", pgettext_lazy("stage of an import", "Done")

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.READING)
    answers = models.JSONField(default=dict, editable=False, help_text="Emptied when it is done.")
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("club_import", args=[self.club.key, self.pk])


class ImportFile(models.Model):
    batch = models.ForeignKey(Import, models.CASCADE, related_name="files")
    name = models.CharField(max_length=MAX_FILE_NAME_LENGTH)
    contents = models.BinaryField(null=True, help_text="May hold hole cards. Deleted once it is saved or refused.")
    is_waiting = models.BooleanField(default=False, help_text="For the worker.")
    tries = models.PositiveSmallIntegerField(default=0)
    preview = models.JSONField(default=dict, editable=False, help_text="What the host reviews. Emptied with contents.")

    kind = models.CharField(max_length=16, blank=True)
    is_refused = models.BooleanField("refused", default=False)
    nights = models.PositiveIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    replayed = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)
    added = models.JSONField(default=dict, editable=False, help_text="The ids of members and the like, for an undo.")

    class Meta:
        indexes = [models.Index(fields=["id"], name="waiting_import_files", condition=Q(is_waiting=True))]

    def __str__(self) -> str:
        return self.name


class NightSource(models.Model):
    """What one file says of one night. The night's results follow from all its sources."""

    class Kind(models.TextChoices):
        """Earlier kinds are trusted over later ones."""

        EXPORT = "club-export", _("Club export")
        LEDGER = "pokernow-ledger", _("PokerNow ledger")
        SPREADSHEET = "spreadsheet", _("Spreadsheet")
        LOG = "pokernow-log", _("PokerNow log")

    file = models.ForeignKey(ImportFile, models.CASCADE, related_name="sources")
    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="sources")
    kind = models.CharField(max_length=16, choices=Kind)
    lines = models.JSONField(help_text="A log's are of the hands that it added.")
    keys = ArrayField(models.TextField(), default=list)
    usual_stack = models.BigIntegerField(default=0)
    # These are set for a game on PokerNow.
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    people = ArrayField(models.TextField(), default=list)
    game_id = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind


class ImportedHand(models.Model):
    """One that replays has a `Hand` and events, which hold no hidden card and no name. Any other has a `problem`."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="imported_hands", db_index=False)
    source = models.ForeignKey(NightSource, models.PROTECT, related_name="hands")
    key = models.CharField(max_length=32, db_collation="C", help_text="The same in every file that has this hand.")
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    members = ArrayField(models.BigIntegerField(), help_text="As they were recorded, whatever is merged later.")
    nets = ArrayField(models.BigIntegerField(), help_text="In chips, in the order of the members.")
    decimals = models.PositiveSmallIntegerField()

    hand = models.OneToOneField(Hand, models.PROTECT, null=True, related_name="imported")
    seats = ArrayField(models.SmallIntegerField(), default=list)
    starting_stacks = ArrayField(models.BigIntegerField(), default=list)
    format = models.PositiveSmallIntegerField()
    events = models.TextField(blank=True, editable=False, help_text="JSON, which Postgres need not parse.")

    problem = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True, help_text="What everybody saw of a hand that does not replay.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_imported_hand_a_key")]

    def __str__(self) -> str:
        return f"Hand {self.number}"


class ImportedCards(models.Model):
    """The hidden cards of whoever saved a file. They stay with this login, whatever happens to the member."""

    file = models.ForeignKey(ImportFile, models.CASCADE, related_name="+")
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    cards = models.TextField(editable=False, help_text="JSON.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["hand", "player"], name="one_seat_a_holder")]

    def __str__(self) -> str:
        return f"Seat {self.seat}"


class MemberAlias(models.Model):
    """A remembered answer: which member a PokerNow id or a name in a file is. The key is a digest of it."""

    file = models.ForeignKey(ImportFile, models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="aliases", db_index=False)
    key = models.CharField(max_length=32)
    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_member_an_alias")]

    def __str__(self) -> str:
        return self.key
