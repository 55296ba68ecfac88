"""Whether this process has the key that signed the players' sessions."""

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from pokersite.server.programs import say


def warn_if_changed() -> None:
    """A wrong key ends every session. Guests have no password, so they would lose their seats and chips."""
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True).first()
    try:
        if latest:
            signing.loads(latest, salt=SessionStore().key_salt)
    except signing.BadSignature:
        say(
            "Warning: the latest login was signed with another secret key. With this one, guests cannot come back. "
            "Unless you meant to change it, set POKERSITE_SECRET_KEY to the site's key."
        )
