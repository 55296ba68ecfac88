"""Queueing a club's messages. A message is stored in the transaction that causes it, so it is queued exactly once."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from tables.models import Club, ClubMessage, ClubNight, ClubWebhook, ScheduledNight

RESULTS_ARE_NEWS = timedelta(days=2)


def announce(club: Club, kind: str, expires_at: datetime, **subject: Any) -> None:
    """Queues a message for Web Push, and for the club's webhook if it has one."""
    club.messages.create(kind=kind, expires_at=expires_at, **subject)
    if webhook := ClubWebhook.objects.filter(club=club).exclude(address="").only("pk").first():
        club.messages.create(kind=kind, expires_at=expires_at, webhook=webhook, **subject)


def announce_results(night: ClubNight) -> None:
    """A host who fills in the club's past must not flood its chat, so old and imported nights are not announced."""
    club = night.club
    is_recent = night.date >= club.today() - RESULTS_ARE_NEWS or ScheduledNight.objects.filter(night=night).exists()
    if is_recent and night.kind != ClubNight.Kind.IMPORTED:
        announce(club, ClubMessage.Kind.RESULTS, timezone.now() + RESULTS_ARE_NEWS, night=night)
