"""The account's API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.errors import Illegal
from tables.accounts.actions import tokens
from tables.models.tokens import MAX_TOKEN_NAME_LENGTH
from tables.shared.requests import logged_in


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"),
        max_length=MAX_TOKEN_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("My tracker"), "autocomplete": "off"}),
        error_messages={"required": _("Give the token a name.")},
    )
    can_play = forms.BooleanField(
        label=_("Let it play as me"),
        required=False,
        help_text=_("Otherwise it can only read your finished hands and your ledger, and watch."),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def manage(request: HttpRequest) -> HttpResponse:
    """A new token's secret appears only in this response. A Django message would store it in a cookie or the
    session.
    """
    player, secret = logged_in(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            secret = tokens.issue(player, form.cleaned_data["name"], can_play=form.cleaned_data["can_play"])
            form = TokenForm()
        except Illegal as refusal:
            form.add_error(None, refusal.message)
    page = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", page)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke(logged_in(request), token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")
