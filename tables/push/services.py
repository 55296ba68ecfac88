"""The push services that the site sends to. A browser names its endpoint, so any other address is refused."""

import re

from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.models.push import MAX_ENDPOINT_LENGTH

HOSTS = ("fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com")  # Chrome, Chromium, Firefox
PARENT_DOMAINS = ("push.apple.com", "notify.windows.com")  # Safari, Edge

# The pattern leaves no room for a port, a user name, or anything else that two URL parsers could read differently.
_ENDPOINT = re.compile(r"https://((?:[a-z0-9-]{1,63}\.)+[a-z]+)/[A-Za-z0-9._~:/?%=&+-]+")


def service_of(endpoint: str) -> str:
    """Returns the domain of the endpoint's push service. Raises `Malformed` if it is not a known one."""
    if len(endpoint) <= MAX_ENDPOINT_LENGTH and (match := _ENDPOINT.fullmatch(endpoint)):
        if match[1] in HOSTS:
            return match[1]
        for domain in PARENT_DOMAINS:
            if match[1].endswith(f".{domain}"):
                return domain
    message = _("This site sends notifications only through the push services of Google, Mozilla, Apple and Microsoft.")
    raise Malformed("unknown_push_service", message, field="endpoint")
