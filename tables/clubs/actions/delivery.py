"""Sending the messages that wait. The requests are made on threads of their own, so the worker never waits for one."""

from concurrent.futures import Future
from functools import cache

from django.db import transaction
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import get_language

from tables.clubs.actions.webhooks import post_waiting_messages
from tables.clubs.queries.messages import players_to_notify, wording_of
from tables.models import ClubMessage
from tables.push.sending import Notification, send

AT_ONCE = 20


def send_waiting_messages() -> list[Future[None]]:
    if not ClubMessage.objects.exists():
        return []
    ClubMessage.objects.filter(expires_at__lte=timezone.now()).delete()
    return post_waiting_messages() + send([each for message in _take_pushes() for each in _notifications(message)])


@transaction.atomic
def _take_pushes() -> list[ClubMessage]:
    """They are deleted before they are sent, so that no restart and no second worker can send them again."""
    waiting = ClubMessage.objects.filter(webhook=None).select_related("club", "scheduled", "night").order_by("pk")
    messages = list(waiting.select_for_update(of=["self"], skip_locked=True)[:AT_ONCE])
    ClubMessage.objects.filter(pk__in=[message.pk for message in messages]).delete()
    return messages


def _notifications(message: ClubMessage) -> list[Notification]:
    worded = cache(lambda _language: wording_of(message))  # Wording takes queries, and a club has many browsers.
    headline, path = lazy(lambda: worded(get_language()).headline, str)(), worded(get_language()).path
    tag = f"club date {message.scheduled_id}" if message.scheduled_id else f"club night {message.night_id}"
    seconds = int((message.expires_at - timezone.now()).total_seconds())
    return [
        Notification(player, message.club.name, headline, path, tag, seconds) for player in players_to_notify(message)
    ]
