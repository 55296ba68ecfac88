"""Connecting a club to its chat, and posting its messages there."""

import logging
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, NamedTuple

import orjson
from django.conf import settings
from django.db import OperationalError, connection
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import as_owner, locked
from tables.clubs.chat_services import payload_for, service_of
from tables.clubs.queries.messages import chat_text, wording_of
from tables.models import ClubMessage, ClubWebhook, Member
from tables.shared import outgoing, throttles
from tables.shared.languages import ENGLISH

BETWEEN_POSTS = 1.0  # In seconds. Slack allows one message a second.
USUAL_WAIT = 60.0
LONGEST_WAIT = 86_400.0
GREETING_LASTS = timedelta(hours=1)
# Discord restricts senders who go on posting to a deleted webhook. Slack answers 410 for an archived channel.
DELETED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

log = logging.getLogger(__name__)


class Reply(NamedTuple):
    status: int | None  # None if the service gave no answer.
    wait: float = BETWEEN_POSTS
    may_repeat: bool = False  # True only if the message is sure not to have been posted.


def connect_chat(by: Member, address: str, language: str = ENGLISH) -> None:
    """Without a new address, only the language of the club's webhook changes."""
    if language not in dict(settings.LANGUAGES):
        raise Malformed("bad_language", _("Choose one of the site's languages."))
    address = address.strip().removesuffix("/")
    with as_owner(by):
        own = ClubWebhook.objects.filter(club=by.club)
        if (own.filter(address=address) if address else own).exclude(address="").update(language=language):
            return
        service, now = service_of(address), timezone.now()
        throttles.NEW_WEBHOOKS.spend(by.player_id)
        own.delete()
        webhook = ClubWebhook.objects.create(
            club=by.club, service=service, address=address, language=language, free_at=now
        )
        webhook.messages.create(club=by.club, kind=ClubMessage.Kind.CONNECTED, expires_at=now + GREETING_LASTS)
        note_change(by.club, "chat_connected", by, service=str(webhook))


def disconnect_chat(by: Member) -> None:
    with as_owner(by):
        if ClubWebhook.objects.filter(club=by.club).delete()[0]:
            note_change(by.club, "chat_disconnected", by)


def post_waiting_messages() -> list[Future[None]]:
    """Starts one post for each webhook that is ready, and returns without waiting."""
    ready = ClubWebhook.objects.filter(free_at__lte=timezone.now(), messages__isnull=False).distinct()
    return [outgoing.threads_for(name).submit(_post_next, pk) for pk, name in ready.values_list("pk", "service")]


def _post_next(webhook_id: int) -> None:
    try:
        if taken := _take_next(webhook_id):
            webhook, message, payload = taken
            connection.close()  # A slow service must not hold one of the pool's connections.
            _record(webhook, message, _post(webhook.address, payload))
    except Exception:  # Nobody reads this thread's result, so a fault would otherwise go unseen.
        log.exception("A club's message could not be posted.")
    finally:
        connection.close()


def _take_next(webhook_id: int) -> tuple[ClubWebhook, ClubMessage, dict[str, Any]] | None:
    """The message is deleted before it is posted, so that no restart and no second worker can post it again.

    It is worded first, so that the database is not needed in between.
    """
    now = timezone.now()
    ready = ClubWebhook.objects.filter(pk=webhook_id, free_at__lte=now)
    if (webhook := ready.select_related("club").first()) is None:
        return None
    taken, webhook.free_at = None, now + timedelta(seconds=USUAL_WAIT)
    try:
        with locked(webhook.club):
            waiting = webhook.messages.filter(expires_at__gt=now).select_related("scheduled", "night")
            if (message := waiting.order_by("pk").first()) is None or not ready.update(free_at=webhook.free_at):
                return None
            link = f"{settings.PUBLIC_URL}{wording_of(message).path}" if settings.PUBLIC_URL else ""
            with translation.override(webhook.language):
                payload = payload_for(service_of(webhook.address), chat_text(message), link)
            ClubMessage.objects.filter(pk=message.pk).delete()
            taken = webhook, message, payload
    except OperationalError:
        if taken is None or not _was_committed(webhook):
            raise
    return taken


def _was_committed(webhook: ClubWebhook) -> bool:
    """After a commit that got no reply, the stored `free_at` shows whether this thread has taken the message."""
    while timezone.now() < webhook.free_at:
        connection.close()
        with suppress(OperationalError), locked(webhook.club):
            return ClubWebhook.objects.filter(pk=webhook.pk, free_at=webhook.free_at).exists()
        time.sleep(BETWEEN_POSTS)
    return False


def _post(address: str, payload: dict[str, Any]) -> Reply:
    host, _, path = address.removeprefix("https://").partition("/")
    headers = {"Content-Type": "application/json", "User-Agent": "pokersite"}
    with closing(outgoing.connect(host)) as service:
        try:
            service.connect()
        except OSError:
            return Reply(None, USUAL_WAIT, may_repeat=True)
        try:
            service.request("POST", f"/{path}", orjson.dumps(payload), headers)
            response = service.getresponse()
        except (OSError, HTTPException):
            return Reply(None)
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        return Reply(response.status, _seconds(response.getheader("Retry-After", "")), may_repeat=True)
    if response.getheader("X-RateLimit-Remaining") == "0":  # Discord says so before it starts to refuse.
        return Reply(response.status, _seconds(response.getheader("X-RateLimit-Reset-After", "")))
    return Reply(response.status)


def _seconds(header: str) -> float:
    try:
        return min(LONGEST_WAIT, max(BETWEEN_POSTS, float(header)))
    except ValueError:
        return USUAL_WAIT


def _record(webhook: ClubWebhook, message: ClubMessage, reply: Reply) -> None:
    has_failed = reply.status is None or reply.status >= HTTPStatus.MULTIPLE_CHOICES
    if has_failed:
        log.warning("%s did not take a message: %s", webhook.service, reply.status, extra={"event": "webhook_failed"})
    with locked(webhook.club):
        stored = ClubWebhook.objects.filter(pk=webhook.pk)
        if not stored.update(free_at=timezone.now() + timedelta(seconds=reply.wait), has_failed=has_failed):
            return
        if reply.status in DELETED:
            stored.update(address="")
            webhook.messages.all().delete()
        elif reply.may_repeat and _is_still_true(message):
            message.save()  # It has its old id, and so its old place in the queue.


def _is_still_true(message: ClubMessage) -> bool:
    """A host may have changed the date, or deleted the night, while the service was being asked."""
    if message.scheduled:
        return message.club.scheduled_nights.filter(
            pk=message.scheduled.pk, sequence=message.scheduled.sequence
        ).exists()
    return message.night_id is None or message.club.nights.filter(pk=message.night_id).exists()
