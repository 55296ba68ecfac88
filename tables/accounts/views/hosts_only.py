"""The notice that a visitor sees where the site does not let them host."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.access.site import hosting_refusal, site_rules
from tables.shared.requests import viewer


def hosts_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a page that opens a game, so that somebody who may not host learns it before filling in the form."""

    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
        if refusal := hosting_refusal(site_rules(), viewer(request)):
            return render(request, "accounts/no_hosting.html", {"reason": refusal.message}, status=403)
        return view(request, **path)

    return guarded
