"""What a stranger is told where the site takes no guests."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.access import Registration, guest_refusal, site_rules
from tables.shared.requests import viewer


def barrier(request: HttpRequest) -> dict[str, Any]:
    """For `site/members_only.html`. Empty for whoever may go on."""
    if viewer(request) or not (refusal := guest_refusal(rules := site_rules())):
        return {}
    return {"reason": refusal.message, "can_sign_up": rules.registration != Registration.CLOSED}


def guests_welcome(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page whose form makes a guest, so that nobody fills it in for nothing."""

    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
        if context := barrier(request):
            return render(request, "accounts/closed.html", context, status=403)
        return view(request, **path)

    return guarded
