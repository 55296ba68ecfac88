"""Middleware for every request: HTTPS, security headers, the page for a database outage, and a limit on body size."""

from collections.abc import Callable
from typing import Any

import orjson
from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from tables.shared import disk, framing
from tables.shared.large_uploads import permitted_size

# Older Safari does not count a socket to the page's own host as 'self'. Style sheets hold icons as data: URLs.
_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; "
    "connect-src 'self' {sockets}; form-action 'self'; {frames}; base-uri 'none'"
)
_PERMISSIONS_POLICY = "camera=(), microphone=(), geolocation=(), payment=()"


class HttpsWherePossible(MiddlewareMixin):
    """Django's settings for HTTPS apply to a whole site, but one behind a tunnel also answers on plain localhost."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if settings.IS_SHARED and not request.is_secure() and f"https://{request.get_host()}" == settings.PUBLIC_URL:
            return HttpResponsePermanentRedirect(f"{settings.PUBLIC_URL}{request.get_full_path()}")
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


class SecurityHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        is_plain = host.replace(".", "").replace("-", "").replace(":", "").isalnum() and host.isascii()
        sockets = f"{'wss' if request.is_secure() else 'ws'}://{host}" if is_plain else ""
        policy = _CONTENT_POLICY.format(sockets=sockets, frames=framing.policy_for(response))
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers.setdefault("Permissions-Policy", _PERMISSIONS_POLICY)
        return response


class DatabaseOutagePage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """The page is rendered without the request, because loading its player would need the database."""
        if not isinstance(error, OperationalError):
            return None
        page = render_to_string("503.html", {"cause": disk.explanation() if disk.is_cause_of(error) else ""})
        return HttpResponse(page, status=503, headers={"Retry-After": "5"})


class BodyLimit:
    """Refuses a large body as it arrives. Django would write all of it to disk before checking its own limit."""

    def __init__(self, application: Callable[..., Any]) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        most = permitted_size(scope["path"], scope["query_string"]) or settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
        if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
            return await _refuse(send, most)
        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
            await _refuse(send, most)
            return {"type": "http.disconnect"}

        await self.application(scope, receive_within_limit, send)
        return None


async def _refuse(send: Any, most: int) -> None:
    refusal = {"code": "too_large", "message": f"A request is at most {most >> 20} MB.", "context": {"maximum": most}}
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": orjson.dumps(refusal)})
