"""Adding, listing and removing passkeys, and logging in with one.

A script posts twice to the same address: first for the options to give the browser, and then with the `credential`.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import Illegal
from tables.accounts.actions import passkeys
from tables.accounts.actions.passkeys import Site
from tables.accounts.actions.registration import admitting, check_admission
from tables.accounts.actions.sessions import note_login
from tables.accounts.views.accounts import next_url, pass_first_step
from tables.accounts.views.identity import is_login_recent, log_in_again, passkey_site, renew_login
from tables.shared import throttles
from tables.shared.requests import address_of, logged_in, with_status

CHALLENGE = "passkey_challenge"


def _for_script(view: Callable[[HttpRequest, Site], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    @require_POST
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            if (site := passkey_site(request)) is None:
                raise Illegal("no_passkeys", _("Passkeys need a lasting HTTPS address with a host name."))
            return view(request, site)
        except Illegal as refusal:
            return with_status(JsonResponse({"code": refusal.code, "message": refusal.message}, status=400), refusal)

    return answer


@never_cache
@require_safe
@login_required
def manage(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    if player.is_guest:
        return redirect("signup")
    context = {
        "passkeys": player.passkeys.order_by("-pk"),
        "passkey_site": passkey_site(request),
        "is_login_recent": is_login_recent(request),
    }
    return render(request, "accounts/passkeys.html", context)


@login_required
@_for_script
def add(request: HttpRequest, site: Site) -> HttpResponse:
    """A guest's first passkey makes an account, so the rules for signing up apply to it."""
    player, invitation = logged_in(request), request.POST.get("invitation", "")
    is_sign_up = player.is_guest
    if not is_sign_up and not is_login_recent(request):
        raise Illegal("log_in_again", _("Log in again first, to show that it is you."))
    if "credential" not in request.POST:
        if is_sign_up:  # A later refusal would leave the device with a passkey that opens nothing.
            check_admission(invitation)
            throttles.SIGN_UPS.spend(address_of(request))
        return _options(passkeys.options_for_adding(player, site, _new_challenge(request, "add")))
    with admitting(invitation) if is_sign_up else nullcontext():
        passkeys.add(player, site, _spend_challenge(request, "add"), request.POST["credential"])
    if is_sign_up:
        note_login(request)
    messages.success(request, _("Your passkey is ready. It logs you in at %(host)s.") % {"host": site.host})
    return JsonResponse({"url": next_url(request) or reverse("account" if is_sign_up else "passkeys")})


@_for_script
def log_in(request: HttpRequest, site: Site) -> HttpResponse:
    if "credential" not in request.POST:
        throttles.LOGINS.spend(address_of(request))
        return _options(passkeys.options_for_login(site, _new_challenge(request, "login")))
    player = passkeys.authenticate(site, _spend_challenge(request, "login"), request.POST["credential"])
    return JsonResponse({"url": pass_first_step(request, player, next_url(request) or "/")})


@require_POST
@login_required
def remove(request: HttpRequest, passkey_id: int) -> HttpResponse:
    player, site = logged_in(request), passkey_site(request)
    if not is_login_recent(request):
        return log_in_again(request, reverse("passkeys"))
    try:
        passkeys.remove(player, passkey_id, site.host if site else "")
    except Illegal as refusal:
        messages.error(request, refusal.message)
    else:
        renew_login(request, player)
        messages.success(request, _("The passkey is removed, and your other devices are logged out."))
    return redirect("passkeys")


def _options(text: str) -> HttpResponse:
    return HttpResponse(text, content_type="application/json")


def _new_challenge(request: HttpRequest, purpose: str) -> bytes:
    challenge = secrets.token_bytes(32)
    request.session[CHALLENGE] = [purpose, challenge.hex(), time.time()]
    return challenge


def _spend_challenge(request: HttpRequest, purpose: str) -> bytes:
    issued_for, challenge, issued_at = request.session.pop(CHALLENGE, ("", "", 0))
    if issued_for != purpose or time.time() - issued_at > passkeys.TIMEOUT_SECONDS:
        raise Illegal("stale", _("That took too long. Try again."))
    return bytes.fromhex(challenge)
