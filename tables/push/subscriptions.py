"""Which browsers get a player's notifications."""

import re
from collections.abc import Collection

from django.contrib.auth import HASH_SESSION_KEY
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.models import Player, PushSubscription
from tables.push.services import service_of
from tables.shared.transactions import advisory_lock

MAX_SUBSCRIPTIONS = 5

# In URL-safe base64: an uncompressed P-256 point of 65 bytes, and a secret of 16 bytes.
_KEYS = {"p256dh": re.compile(r"B[\w-]{86}=?", re.ASCII), "auth": re.compile(r"[\w-]{22}(==)?", re.ASCII)}


def subscribe(player: Player, session_key: str, language: str, endpoint: str, p256dh: str, auth: str) -> None:
    """Replaces any earlier subscription of this browser. Past the limit, the one that was renewed longest ago goes."""
    service, keys = service_of(endpoint), {"p256dh": p256dh, "auth": auth}
    for name, key in keys.items():
        if not _KEYS[name].fullmatch(key):
            raise Malformed("bad_field", _("The key %(name)s is not a Web Push key.") % {"name": name}, field=name)
    with transaction.atomic():
        advisory_lock("push subscriptions")
        PushSubscription.objects.filter(Q(session=session_key) | Q(endpoint=endpoint)).delete()
        player.push_subscriptions.create(
            session_id=session_key, language=language, service=service, endpoint=endpoint, **keys
        )
        surplus = player.push_subscriptions.order_by("-pk").values("pk")[MAX_SUBSCRIPTIONS:]
        PushSubscription.objects.filter(pk__in=surplus).delete()


def unsubscribe(session_key: str) -> None:
    PushSubscription.objects.filter(session=session_key).delete()


def change_language(session_key: str, language: str) -> None:
    PushSubscription.objects.filter(session=session_key).update(language=language)


def subscribers() -> set[int]:
    return set(PushSubscription.objects.values_list("player", flat=True))


def logged_in_subscriptions(player_ids: Collection[int]) -> list[PushSubscription]:
    """Leaves out a browser whose login has ended without a log-out, such as by a new password."""
    current = PushSubscription.objects.filter(
        player__in=player_ids, player__is_active=True, session__expire_date__gt=Now()
    )
    return [
        each
        for each in current.select_related("player", "session")
        if each.session.get_decoded().get(HASH_SESSION_KEY) == each.player.get_session_auth_hash()
    ]
