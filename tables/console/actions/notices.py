"""Sending and withdrawing the operator's notice to all players."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tables.models import Notice
from tables.shared import broadcast
from tables.shared.transactions import advisory_lock


@transaction.atomic
def send(text: str, span: timedelta | None = None) -> Notice:
    """A new notice replaces the one that is being shown."""
    withdraw()
    return Notice.objects.create(text=text, ends_at=timezone.now() + span if span else None)


@transaction.atomic
def withdraw() -> None:
    advisory_lock("notices")
    now = timezone.now()
    Notice.objects.filter(Q(ends_at=None) | Q(ends_at__gt=now)).update(ends_at=now)
    transaction.on_commit(lambda: broadcast.to_site({"type": "bulletin"}))
