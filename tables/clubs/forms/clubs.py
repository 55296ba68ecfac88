"""The forms for a club itself, and for a payment."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.clubs.actions.clubs import time_zones
from tables.models.clubs import MAX_CLUB_NAME_LENGTH
from tables.shared.fields import AmountField, NameField


class ClubNameForm(forms.Form):
    club_name = forms.CharField(label=_("Name of the club"), max_length=MAX_CLUB_NAME_LENGTH)


class SettingsForm(ClubNameForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        widget=forms.Select({"translate": "no"}),
    )


class FoundingForm(ClubNameForm):
    """The page's script fills in the browser's time zone. An owner can change it later."""

    name = NameField()
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-own-zone": True}))

    def __init__(self, data: Any, *, asks_name: bool = False, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        if not asks_name:
            del self.fields["name"]

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class KeepingForm(FoundingForm):
    lets_players_in = forms.BooleanField(
        label=_("Its players become members"),
        help_text=_("Otherwise the game's players are only in the club's books, until you let them in."),
        required=False,
    )


class PaymentForm(forms.Form):
    payer = forms.IntegerField(label=pgettext_lazy("payer", "From"))
    payee = forms.IntegerField(label=pgettext_lazy("payee", "To"))
    amount = AmountField(_("Amount"), required=True)
    last_seen = forms.IntegerField()
