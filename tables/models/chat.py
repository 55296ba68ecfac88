from django.db import models

from tables.models.players import Player
from tables.models.tables import Table

MAX_CHAT_LENGTH = 500


class ChatMessage(models.Model):
    table = models.ForeignKey(Table, models.PROTECT, related_name="chat", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_CHAT_LENGTH)
    at = models.DateTimeField()
    command_id = models.CharField(max_length=64, default="", editable=False)

    class Meta:
        indexes = [models.Index(fields=["table", "at"], name="chat_of_table")]

    def __str__(self) -> str:
        return self.text
