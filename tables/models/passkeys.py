from django.db import models
from django.utils import timezone

from tables.models.players import Player


class Passkey(models.Model):
    """The public half of a WebAuthn credential. Whoever adds or deletes one keeps `Player.has_passkey` in step."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="passkeys")
    credential_id = models.BinaryField(unique=True)
    public_key = models.BinaryField()
    sign_count = models.PositiveBigIntegerField(default=0)
    host = models.CharField(max_length=253, help_text="The only host name at which it works.")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player} at {self.host}"
