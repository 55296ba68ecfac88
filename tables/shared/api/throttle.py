"""Limits on how often each player calls. They are apart, so that a runaway poller cannot time its owner's bot out."""

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from tables.shared import throttles


class Throttle(BaseThrottle):
    """DRF's own keep a list of times, which each request reads and rewrites whole, and so lose count in a race."""

    def allow_request(self, request: Request, view: object) -> bool:
        limit = throttles.CALLS[getattr(view, "throttle_scope", "read")]
        limit.spend(request.user.pk or throttles.network_of(request.META.get("REMOTE_ADDR", "")))
        return True
