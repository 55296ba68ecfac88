"""What a player keeps for themself. Nobody else can read it, staff included."""

from django.db import models
from django.utils import timezone

from tables.models.hands import Hand
from tables.models.players import Player

MAX_NOTE_LENGTH = 1_000


class Note(models.Model):
    author = models.ForeignKey(Player, models.CASCADE, related_name="notes", db_index=False)
    subject = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_NOTE_LENGTH)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["author", "subject"], name="one_note_a_player")]

    def __str__(self) -> str:
        return f"Note {self.pk}"


class Bookmark(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="bookmarks", db_index=False)
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "hand"], name="one_bookmark_a_hand")]

    def __str__(self) -> str:
        return f"Bookmark of hand {self.hand_id}"
