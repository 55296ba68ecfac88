"""Sending notifications. Only the worker calls this, and never inside a transaction."""

import logging
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, replace
from http import HTTPStatus
from http.client import HTTPException
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import orjson
from django.conf import settings
from django.db import connection
from django.templatetags.static import static
from django.utils import translation

from engine.errors import Malformed
from tables.models import PushKey, PushSubscription
from tables.push.keys import site_key
from tables.push.services import service_of
from tables.push.subscriptions import logged_in_subscriptions
from tables.shared import outgoing
from tables.shared.outgoing import threads_for

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Notification:
    """A locked screen shows the title and the text, so they must hold no card and no secret. Lazy text is worded
    in the language of each browser.
    """

    player: int
    title: "StrOrPromise"
    text: "StrOrPromise"
    path: str  # The page that a tap opens.
    tag: str  # A notification replaces an earlier one with the same tag.
    seconds: int  # After this long it is no longer worth delivering.


def send(notifications: Sequence[Notification]) -> list[Future[None]]:
    """Starts sending to each of the players' browsers, and returns without waiting. Nothing is tried a second time."""
    subscriptions = logged_in_subscriptions({each.player for each in notifications})
    if not subscriptions:
        return []
    key, now = site_key(), time.monotonic()
    return [
        threads_for(subscription.service).submit(
            _deliver, key, subscription, _worded(notification, subscription.language), now + notification.seconds
        )
        for notification in notifications
        for subscription in subscriptions
        if subscription.player_id == notification.player
    ]


def _worded(notification: Notification, language: str) -> Notification:
    with translation.override(language):
        return replace(notification, title=str(notification.title), text=str(notification.text))


def _deliver(key: PushKey, subscription: PushSubscription, notification: Notification, until: float) -> None:
    seconds_left = round(until - time.monotonic())
    if seconds_left <= 0:
        return
    try:
        if not _post(key, subscription, notification, seconds_left):
            PushSubscription.objects.filter(pk=subscription.pk).delete()
    except Exception:  # Nobody reads this thread's result, so a fault would otherwise go unseen.
        log.exception("A notification could not be sent.")
    finally:
        connection.close()


def _post(key: PushKey, subscription: PushSubscription, notification: Notification, seconds: int) -> bool:
    """Returns whether the subscription is worth keeping."""
    try:
        service_of(subscription.endpoint)
        body, headers = _encrypted(key, subscription, notification, seconds)
    except (Malformed, ValueError):  # The service is no longer allowed, or the browser's key is not on the curve.
        return False
    host, _, path = subscription.endpoint.removeprefix("https://").partition("/")
    try:
        with closing(outgoing.connect(host)) as service:
            service.request("POST", f"/{path}", body, headers)
            status = service.getresponse().status
    except (OSError, HTTPException) as error:
        _log_failure(subscription, type(error).__name__)
        return True
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return False
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        _log_failure(subscription, str(status))
    return True


def _encrypted(
    key: PushKey, subscription: PushSubscription, notification: Notification, seconds: int
) -> tuple[bytes, dict[str, str]]:
    # The library takes tens of megabytes, which a worker that sends nothing should not pay for.
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    browser = WebPushSubscription.model_validate({"endpoint": subscription.endpoint, "keys": keys})
    shown = {name: getattr(notification, name) for name in ("title", "text", "path", "tag")}
    # VAPID asks for an address at which the sender can be reached.
    contact = f"admin@{urlsplit(settings.PUBLIC_URL or '').hostname or 'example.com'}"
    sender = WebPush(key.private_pem.encode(), key.public_pem.encode(), contact, ttl=seconds)
    message = sender.get(orjson.dumps(shown | {"icon": static("icons/icon-192.png")}), browser)
    return message.encrypted, {"urgency": "high", **{name: str(value) for name, value in message.headers.items()}}


def _log_failure(subscription: PushSubscription, reason: str) -> None:
    """The endpoint is a secret, so the log names only its service."""
    log.warning("%s did not take a notification: %s", subscription.service, reason, extra={"event": "push_failed"})
