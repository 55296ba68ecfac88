"""The one-time link that creates the first admin."""

import secrets
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from tables.accounts.forms import NewPasswordField, UsernameField
from tables.models import SetupToken
from tables.models.names import NAME_TAKEN, name_key
from tables.models.players import Player


def link() -> str | None:
    """Returns the path of the setup page, or None once the site has an admin."""
    if _has_admin():
        _spend_token()
        return None
    token, _is_new = SetupToken.objects.get_or_create(id=1, defaults={"secret": secrets.token_urlsafe(39)})
    # A web process calls this as it starts, and the whole site's routes would import every view.
    return reverse("setup", "tables.accounts.urls", args=[token.secret])


def _has_admin() -> bool:
    return Player.objects.filter(is_superuser=True).exists()


def _spend_token() -> None:
    SetupToken.objects.all().delete()


def _is_valid(token: str) -> bool:
    """Locks the token, so that of two requests at once only one can spend it."""
    current = SetupToken.objects.select_for_update().first()
    return current is not None and constant_time_compare(token, current.secret) and not _has_admin()


class FirstAdminForm(forms.Form):
    username = UsernameField(is_new=True)
    password = NewPasswordField()

    def __init__(self, data: Any, visitor: Player | None) -> None:
        super().__init__(data, initial={"username": visitor.username if visitor else ""}, label_suffix="")
        self.fields["username"].widget.attrs["autofocus"] = True
        self.visitor = visitor

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if Player.objects.namesakes(name).exclude(name_key=self.visitor.name_key if self.visitor else "").exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name

    @transaction.atomic
    def save(self) -> Player:
        """A visitor who gives their own name is promoted, and so keeps their chips and seats."""
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        if not self.visitor or self.visitor.name_key != name_key(name):
            return Player.objects.create_user(name, password, is_staff=True, is_superuser=True)
        self.visitor.is_staff = self.visitor.is_superuser = True
        self.visitor.set_password(password)
        self.visitor.save(update_fields=["is_staff", "is_superuser", "password"])
        return self.visitor


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    visitor = request.user if isinstance(request.user, Player) else None
    form = FirstAdminForm(request.POST if request.method == "POST" else None, visitor)
    with transaction.atomic():
        if not _is_valid(token):
            raise Http404
        if form.is_valid():
            try:
                admin = form.save()
            except IntegrityError:
                form.add_error("username", NAME_TAKEN)
            else:
                _spend_token()
                login(request, admin)
                messages.success(request, _("You are this site's admin. Its console is at /admin/."))
                return redirect("/")
    return render(request, "accounts/first_admin.html", {"form": form})
