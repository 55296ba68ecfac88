"""Logging a guest in on another device. A guest has no password, so they use a link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.accounts.actions import accounts
from tables.accounts.views.identity import become
from tables.shared.links import qr_svg, reach, shareable
from tables.shared.requests import logged_in


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def offer(request: HttpRequest) -> HttpResponse:
    guest = logged_in(request)
    if request.method != "POST" or not guest.is_guest:
        return redirect("account")
    url = shareable(request, reverse("device_link", args=[accounts.issue_device_token(guest)]))
    context = {"url": url, "qr": qr_svg(url), "reach": reach(url), "minutes": accounts.DEVICE_LINK_MINUTES}
    return render(request, "accounts/device_offer.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses up the link, because chat apps fetch every link to preview it."""
    is_confirmed = request.method == "POST"
    guest = accounts.spend_device_token(token) if is_confirmed else accounts.device_token_owner(token)
    if guest is None:
        return render(request, "accounts/device_spent.html", {"minutes": accounts.DEVICE_LINK_MINUTES}, status=410)
    if not is_confirmed:
        return render(request, "accounts/device_accept.html", {"guest": guest})
    become(request, guest)
    messages.success(request, _("You are %(name)s on this device too.") % {"name": guest.username})
    return redirect("front")
