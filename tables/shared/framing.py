"""Which pages may hold frames, or be in one. No page may do either unless it says so, and only with this site's own."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.views.decorators.clickjacking import xframe_options_sameorigin

framed_by_this_site = xframe_options_sameorigin


def holds_frames(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def marked(*arguments: Any, **path: Any) -> HttpResponse:
        response = view(*arguments, **path)
        response.holds_frames = True  # type: ignore[attr-defined]
        return response

    return marked


def policy_for(response: HttpResponse) -> str:
    """The part of the content policy that is about frames."""
    ancestors = (
        "frame-ancestors 'self'" if response.get("X-Frame-Options") == "SAMEORIGIN" else "frame-ancestors 'none'"
    )
    return f"frame-src 'self'; {ancestors}" if hasattr(response, "holds_frames") else ancestors
