from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.models.hands import Hand
from tables.models.players import Player
from tables.models.tables import new_key


class Share(models.Model):
    """A link that shows anybody one hand, as one player saw it. Revoking the link deletes the row."""

    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="shares", db_index=False)
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "hand"], name="one_link_a_hand")]

    def __str__(self) -> str:
        return f"Link to hand {self.hand_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared_hand", args=[self.key])
