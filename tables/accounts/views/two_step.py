"""Turning two-step login on and off."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from engine.errors import Illegal
from tables.accounts.actions import two_step
from tables.accounts.forms import TwoStepForm, form_page
from tables.accounts.views.identity import renew_login
from tables.shared.links import qr_svg
from tables.shared.requests import logged_in

OFFERED = "two_step_secret"


@never_cache
@form_page
@login_required
@sensitive_post_parameters()
def manage(request: HttpRequest) -> HttpResponse:
    """New recovery codes are in this response alone, because a message would store them in a cookie."""
    player = logged_in(request)
    if player.is_guest:
        return redirect("signup")
    if not player.has_usable_password():
        messages.info(request, _("Two-step login adds a code to a password, so choose a password first."))
        return redirect("change_password")
    form = TwoStepForm(request, player)
    offered = None if player.code_secret else request.session.setdefault(OFFERED, two_step.new_secret())
    if form.is_valid():
        try:
            if offered:
                two_step.turn_on(player, offered, form.cleaned_data["code"])
            else:
                two_step.spend_code(player, form.cleaned_data["code"])
        except Illegal as refusal:
            form.refuse(refusal, "code")
        else:
            request.session.pop(OFFERED, None)
            if offered:
                renew_login(request, player)
            if offered or "new_codes" in request.POST:
                return render(request, "accounts/recovery_codes.html", {"codes": two_step.new_recovery_codes(player)})
            two_step.turn_off(player)
            renew_login(request, player)
            messages.success(request, _("Two-step login is off."))
            return redirect("account")
    link = offered and two_step.link_for_app(player, offered, split_domain_port(request.get_host())[0])
    return form.page("accounts/two_step.html", secret=offered, link=link, qr=link and qr_svg(link))
