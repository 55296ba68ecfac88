"""Letting one form send more than the usual body. The size is checked before a session is read, so the form's address
carries a signed permit.
"""

from contextlib import suppress
from datetime import timedelta
from urllib.parse import parse_qs

from django.core import signing
from django.utils.http import urlencode

_SALT = "large upload"
_LIFETIME = timedelta(days=1)
_FORM_OVERHEAD = 2**20  # For the headers of each file.


def permitted_url(path: str, most_bytes: int) -> str:
    return f"{path}?{urlencode({'permit': signing.dumps([path, most_bytes + _FORM_OVERHEAD], salt=_SALT)})}"


def permitted_size(path: str, query: bytes) -> int:
    """Returns 0 without a valid permit."""
    if query.startswith(b"permit="):
        with suppress(signing.BadSignature, KeyError):
            permitted, size = signing.loads(
                parse_qs(query.decode("latin-1"))["permit"][0], salt=_SALT, max_age=_LIFETIME
            )
            return int(size) if permitted == path else 0
    return 0
