"""The forms of the account pages."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from engine.errors import Illegal
from tables.accounts.queries.invitations import find_invitation
from tables.models import Player
from tables.models.names import NAME_TAKEN, name_key, validate_name
from tables.shared import throttles
from tables.shared.fields import NameField
from tables.shared.requests import address_of, with_status

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_PASSWORD_LENGTH = 1000
_PASSWORD = _("Password")

form_page = require_http_methods(["GET", "HEAD", "POST"])


class PasswordField(forms.CharField):
    def __init__(
        self, label: "StrOrPromise" = _PASSWORD, autocomplete: str = "current-password", **options: Any
    ) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(label=label, strip=False, max_length=MAX_PASSWORD_LENGTH, widget=widget, **options)


class NewPasswordField(PasswordField):
    """A new password is typed only once, because the page has a button that reveals it."""

    def __init__(self, label: "StrOrPromise" = _PASSWORD) -> None:
        validators = [password_validation.validate_password]
        super().__init__(label, "new-password", help_text=_("At least 8 characters."), validators=validators)


class UsernameField(NameField):
    """A name field that is marked so that password managers save it with the password."""

    def __init__(self, *, is_new: bool) -> None:
        super().__init__()
        self.widget.attrs["autocomplete"] = "username"
        if not is_new:  # An existing name may have been chosen before the rule that would now refuse it.
            self.validators.remove(validate_name)


class CodeField(forms.CharField):
    def __init__(self, *, takes_recovery_code: bool = True) -> None:
        widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
        help_text = _("If you have lost the app, type one of your recovery codes.") if takes_recovery_code else ""
        super().__init__(label=_("Code from your authenticator app"), help_text=help_text, max_length=40, widget=widget)


class RequestForm(forms.Form):
    refusal: Illegal | None = None

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request

    def refuse(self, refusal: Illegal, field: str | None = None) -> None:
        self.refusal = refusal
        self.add_error(field, refusal.message)

    def page(self, template: str, **context: Any) -> HttpResponse:
        return with_status(render(self.request, template, {"form": self, **context}), self.refusal)

    def check_password(self, name: str, password: str) -> Player | None:
        """Each attempt is counted before the password is checked, so that simultaneous attempts cannot exceed the
        limit.
        """
        address, key = address_of(self.request), name_key(name)
        here = f"{throttles.network_of(address)} {key}"
        try:
            throttles.LOGINS.spend(address)
            throttles.PASSWORD_TRIES.spend(here)
            throttles.PASSWORD_TRIES_ANYWHERE.spend(key)
        except Illegal as refusal:
            self.refusal = refusal
            raise forms.ValidationError(refusal.message) from None
        player = authenticate(self.request, username=name, password=password)
        if not isinstance(player, Player) or player.is_bot:
            return None
        throttles.PASSWORD_TRIES.forgive(here)
        return player

    def require_own_password(self, field: str) -> None:
        if self.check_password(self.request.user.get_username(), self.cleaned_data[field]) is None:
            raise forms.ValidationError(_("That is not your current password."))


class SignUpForm(RequestForm):
    invitation = forms.CharField(
        label=_("Invitation"), max_length=300, help_text=_("The link or code that you were sent.")
    )
    username = UsernameField(is_new=True)
    password = NewPasswordField()

    def __init__(self, request: HttpRequest, *, needs_invitation: bool, **options: Any) -> None:
        super().__init__(request, **options)
        if not needs_invitation:
            del self.fields["invitation"]

    def clean_invitation(self) -> str:
        try:
            return find_invitation(self.cleaned_data["invitation"]).key
        except Illegal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        is_theirs = name_key(name) == name_key(self.request.user.get_username())
        if not is_theirs and Player.objects.namesakes(name).exclude(pk=self.request.user.pk or 0).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name


class LogInForm(RequestForm):
    username = UsernameField(is_new=False)
    password = PasswordField()
    player: Player | None = None

    def clean(self) -> None:
        if not self.errors:
            self.player = self.check_password(self.cleaned_data["username"], self.cleaned_data["password"])
            if self.player is None:
                raise forms.ValidationError(_("No account has that name and password."))


class CodeForm(RequestForm):
    code = CodeField()


class ChangePasswordForm(RequestForm):
    old_password = PasswordField(_("Current password"))
    new_password = NewPasswordField(_("New password"))
    revoke_tokens = forms.BooleanField(
        label=_("Also revoke my API tokens"),
        help_text=_("Otherwise whoever has one of them can go on using your account."),
        required=False,
        initial=True,
    )
    remove_passkeys = forms.BooleanField(
        label=_("Also remove my passkeys"),
        help_text=_("Do so if somebody else may have had your password, since they could have added one."),
        required=False,
    )

    def __init__(self, request: HttpRequest, player: Player) -> None:
        super().__init__(request)
        if not player.tokens.exists():
            del self.fields["revoke_tokens"]
        if not player.has_passkey:
            del self.fields["remove_passkeys"]

    def clean_old_password(self) -> None:
        self.require_own_password("old_password")


class ResetPasswordForm(RequestForm):
    new_password = NewPasswordField(_("New password"))


class TwoStepForm(RequestForm):
    password = PasswordField()

    def __init__(self, request: HttpRequest, player: Player) -> None:
        super().__init__(request)
        self.fields["code"] = CodeField(takes_recovery_code=bool(player.code_secret))
        self.order_fields(["code", "password"])

    def clean_password(self) -> None:
        self.require_own_password("password")


class DeleteAccountForm(RequestForm):
    password = PasswordField()

    def __init__(self, request: HttpRequest, player: Player) -> None:
        super().__init__(request)
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        self.require_own_password("password")


class NameForm(forms.Form):
    name = NameField()
