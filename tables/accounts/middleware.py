"""Telling a device why it has been logged out."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.middleware import AuthenticationMiddleware, get_user
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _


class ExplainingAuthenticationMiddleware(AuthenticationMiddleware):
    """Django silently drops a session that began before its player's credentials changed. This adds a message."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user(request))  # type: ignore[assignment]


def _user(request: HttpRequest) -> Any:
    was_logged_in, user = SESSION_KEY in request.session, get_user(request)
    if was_logged_in and SESSION_KEY not in request.session:
        reason = _("You were logged out because your password, passkeys or two-step login changed. Log in again.")
        messages.warning(request, reason, fail_silently=True)
    return user
