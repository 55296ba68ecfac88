"""Where the site is reached."""

from pokersite.server import addresses, proxies
from pokersite.server.errors import SetupError
from pokersite.server.public_url import PublicUrl
from pokersite.settings.base import DEBUG

_public = PublicUrl.from_environment()
if _public and DEBUG:
    raise SetupError("POKERSITE_DEBUG must be off while POKERSITE_URL is set: debug pages show cards and secrets.")

PUBLIC_URL = _public.origin if _public else None
TRUSTED_PROXIES = proxies.from_environment()
CSRF_TRUSTED_ORIGINS = [_public.origin] if _public else []

# A web process sets these two again, once it knows where it listens.
ALLOWED_HOSTS = addresses.allowed_hosts("127.0.0.1", _public)
LAN_URL: str | None = None
# Under `serve --share`, the web process sets this, and makes the tunnel's address its PUBLIC_URL.
IS_SHARED = False

if _public and _public.is_secure:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]  # Monitors ask each process directly, without TLS.
    # HSTS covers every port of a host name. An unusual port suggests that plain HTTP services may share the name.
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _public.has_usual_port else 5 * 60
    # includeSubDomains and preload stay off: they affect host names that are not the site's, and take months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
