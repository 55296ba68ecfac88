"""Signing up, logging in and out, and the account page."""

import time

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from engine.errors import Illegal
from tables.access.site import CLOSED, Registration, site_rules
from tables.accounts.actions import accounts, passkeys, password_reset, tokens, two_step
from tables.accounts.actions.registration import admitting
from tables.accounts.actions.sessions import note_login
from tables.accounts.forms import ChangePasswordForm, CodeForm, LogInForm, ResetPasswordForm, SignUpForm, form_page
from tables.accounts.views.identity import become, is_login_recent, log_in_again, passkey_site, renew_login
from tables.ledger.actions import wallets
from tables.models import Player
from tables.shared import throttles
from tables.shared.requests import address_of, logged_in, viewer

MAX_NEXT_LENGTH = 2000
HALFWAY = "awaiting_code"
HALFWAY_SECONDS = 10 * 60


@never_cache
@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    context = {
        "wallet": wallets.balance(logged_in(request)),
        "passkey_site": passkey_site(request),
        "is_open": site_rules().registration == Registration.OPEN,
    }
    return render(request, "accounts/account.html", context)


@never_cache
@form_page
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = viewer(request)
    if guest and not guest.is_guest:
        return redirect("account")
    registration = site_rules().registration
    if registration == Registration.CLOSED:
        return render(request, "accounts/closed.html", {"reason": CLOSED}, status=403)
    initial = {"username": guest.username if guest else "", "invitation": request.GET.get("invitation", "")}
    form = SignUpForm(request, needs_invitation=registration == Registration.INVITE, initial=initial)
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            throttles.SIGN_UPS.spend(address_of(request))
            with admitting(chosen.get("invitation", "")):
                player = accounts.sign_up(chosen["username"], chosen["password"], guest)
        except Illegal as refusal:
            form.refuse(refusal, "username" if refusal.code == "name_taken" else None)
        else:
            if guest:
                note_login(request)
                renew_login(request, player)
            else:
                become(request, player)
            ready = _("Your account is ready. Log in as %(name)s on any device.")
            messages.success(request, ready % {"name": player.username})
            return _onward(request)
    return form.page("accounts/sign_up.html", next=next_url(request), passkey_site=passkey_site(request))


@never_cache
@form_page
@sensitive_post_parameters()
def log_in(request: HttpRequest, home: str = "/") -> HttpResponse:
    form, onward = LogInForm(request), next_url(request) or home
    if form.is_valid() and (player := form.player):
        return HttpResponseRedirect(pass_first_step(request, player, onward))
    return form.page("accounts/log_in.html", next=next_url(request), onward=onward, passkey_site=passkey_site(request))


def pass_first_step(request: HttpRequest, player: Player, onward: str) -> str:
    """Logs in a player who has shown a password or a passkey, unless they owe a code too. Returns where to go next."""
    if player.code_secret:
        request.session[HALFWAY] = [player.pk, player.get_session_auth_hash(), time.time(), onward]
        return reverse("login_code")
    become(request, player)
    return onward


@never_cache
@form_page
@sensitive_post_parameters()
def log_in_with_code(request: HttpRequest) -> HttpResponse:
    pk, proof, since, onward = request.session.get(HALFWAY, (0, "", 0, ""))
    player = Player.objects.filter(pk=pk, is_active=True).first()
    if player is None or player.get_session_auth_hash() != proof or time.time() - since > HALFWAY_SECONDS:
        return redirect("login")
    form = CodeForm(request)
    if form.is_valid():
        try:
            was_recovery_code = two_step.spend_code(player, form.cleaned_data["code"])
        except Illegal as refusal:
            form.refuse(refusal, "code")
        else:
            del request.session[HALFWAY]
            become(request, player)
            if was_recovery_code:
                left = len(player.recovery_codes)
                warning = ngettext(
                    "You have %(count)s recovery code left. Your account page can make new ones.",
                    "You have %(count)s recovery codes left. Your account page can make new ones.",
                    left,
                )
                messages.warning(request, warning % {"count": left})
            return HttpResponseRedirect(onward)
    return form.page("accounts/code.html")


@never_cache
@form_page
def log_out(request: HttpRequest) -> HttpResponse:
    """Asks for confirmation before logging out, and tells a guest what they would lose."""
    if request.method == "POST":
        logout(request)
    return render(request, "accounts/log_out.html") if viewer(request) else redirect("front")


@never_cache
@form_page
@login_required
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    if player.is_guest:
        return redirect("signup")
    if not player.has_usable_password():
        return _choose_first_password(request, player)
    form = ChangePasswordForm(request, player)
    if form.is_valid():
        accounts.set_password(player, form.cleaned_data["new_password"])
        renew_login(request, player)
        messages.success(request, _("Your password is changed, and your other devices are logged out."))
        if form.cleaned_data.get("revoke_tokens"):
            tokens.revoke_all(player)
            messages.success(request, _("Your API tokens are revoked."))
        if form.cleaned_data.get("remove_passkeys"):
            passkeys.remove_all(player)
            messages.success(request, _("Your passkeys are removed."))
        return redirect("account")
    return form.page("accounts/password.html")


def _choose_first_password(request: HttpRequest, player: Player) -> HttpResponse:
    if not is_login_recent(request):
        return log_in_again(request, request.path)
    form = ResetPasswordForm(request)
    if form.is_valid():
        accounts.set_first_password(player, form.cleaned_data["new_password"])
        messages.success(request, _("Your password is set. Your passkeys still work."))
        return redirect("account")
    return form.page("accounts/password.html")


@never_cache
@form_page
@sensitive_post_parameters()
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    """Sets a password by an admin's reset link. The player must then log in as usual, so two-step login still
    applies.
    """
    form, owner = ResetPasswordForm(request), password_reset.owner_of(secret)
    if (
        owner
        and form.is_valid()
        and (owner := password_reset.choose_password(secret, form.cleaned_data["new_password"]))
    ):
        messages.success(request, _("Your password is set. Log in as %(name)s.") % {"name": owner.username})
        return redirect("login")
    if owner is None:
        return render(request, "accounts/reset_spent.html", status=410)
    return form.page("accounts/reset.html", owner=owner)


def next_url(request: HttpRequest) -> str:
    """Returns the page that the visitor was going to, if it is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours and len(url) <= MAX_NEXT_LENGTH else ""


def _onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(next_url(request) or "/")
