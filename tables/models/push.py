"""What Web Push needs to store."""

from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from tables.models.players import Player

MAX_ENDPOINT_LENGTH = 2_000


class PushKey(models.Model):
    """The site's VAPID key pair. There is one row at most, which all machines share and every backup holds."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    private_pem = models.TextField(editable=False)
    public_pem = models.TextField(editable=False)
    for_browsers = models.TextField(editable=False, help_text="The public key, as a browser takes it.")

    def __str__(self) -> str:
        return "The key that signs notifications"


class PushSubscription(models.Model):
    """One browser that has asked for notifications. It is deleted with its session, and so on logging out."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    service = models.CharField(max_length=64, help_text="The push service's domain.")
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True, editable=False)
    p256dh = models.CharField(max_length=88, editable=False, help_text="The browser's public key.")
    auth = models.CharField(max_length=24, editable=False, help_text="The browser's secret.")
    language = models.CharField(max_length=16, default="en", db_default="en", editable=False)
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.service
