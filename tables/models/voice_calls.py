from urllib.parse import urlsplit

from django.db import models

from tables.models.players import Player
from tables.models.tables import Table
from tables.models.tournaments import Tournament

MAX_CALL_LINK_LENGTH = 500


class VoiceCall(models.Model):
    """The link to a group's call, pinned at a cash table or a tournament. It is as secret as a password, so it is kept
    out of the table's snapshot and log.
    """

    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="+")
    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="+")
    link = models.CharField(max_length=MAX_CALL_LINK_LENGTH)
    pinned_by = models.ForeignKey(Player, models.CASCADE, related_name="voice_calls")

    def __str__(self) -> str:
        return self.host

    @property
    def host(self) -> str:
        return urlsplit(self.link).hostname or ""
