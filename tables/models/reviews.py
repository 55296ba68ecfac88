from django.db import models

from tables.models.hands import Hand
from tables.models.imports import ImportedCards
from tables.models.players import Player


class Review(models.Model):
    """One player's decisions in one hand, as the review judged them. A row is made when that player asks for it."""

    pk = models.CompositePrimaryKey("player", "hand")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    # The row quotes the player's cards, so it goes if the file that they came from is taken out again.
    imported_cards = models.ForeignKey(ImportedCards, models.CASCADE, null=True, related_name="+")
    judged = models.JSONField(null=True, editable=False, help_text="A `HandReview`. Null while it waits for a worker.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["hand"], condition=models.Q(judged__isnull=True), name="reviews_waiting")]

    def __str__(self) -> str:
        return f"Review of hand {self.hand_id}"
