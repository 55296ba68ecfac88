"""The notice that a visitor sees where the site does not accept guests."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.access.site import Registration, guest_refusal, site_rules
from tables.shared.requests import viewer


def members_only_context(request: HttpRequest) -> dict[str, Any]:
    """Returns the context for `site/members_only.html`, or an empty one if the visitor may continue."""
    if viewer(request) or not (refusal := guest_refusal(rules := site_rules())):
        return {}
    return {"reason": refusal.message, "can_sign_up": rules.registration != Registration.CLOSED}


def guests_welcome(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a page whose form creates a guest, so that a visitor who would be refused learns it before filling it
    in.
    """

    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
        if context := members_only_context(request):
            return render(request, "accounts/closed.html", context, status=403)
        return view(request, **path)

    return guarded
