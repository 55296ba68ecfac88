"""Rate limits for each player. Each kind of request is counted separately, so that a runaway poller cannot block its
owner's bot from acting.
"""

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from tables.shared import throttles


class Throttle(BaseThrottle):
    """Replaces DRF's throttles. Those read and rewrite a whole list of times for each request, so they lose count when
    requests race.
    """

    def allow_request(self, request: Request, view: object) -> bool:
        limit = throttles.CALLS[getattr(view, "throttle_scope", "read")]
        limit.spend(request.user.pk or throttles.network_of(request.META.get("REMOTE_ADDR", "")))
        return True
