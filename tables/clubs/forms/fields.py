"""Fields that the forms for nights share."""

import re
import secrets
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.amounts import to_chips
from tables.ledger.queries.night import CENT_DECIMALS
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.shared.fields import AmountField

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CentsField(AmountField):
    def clean(self, value: Any) -> int | None:
        amount = super().clean(value)
        return None if amount is None else to_chips(amount, CENT_DECIMALS)


class NetField(CentsField):
    """An amount with a sign, before or after its currency symbol."""

    def __init__(self, label: "StrOrPromise") -> None:
        super().__init__(label)
        self.widget.attrs["inputmode"] = "text"  # A phone's keypad for decimals has no minus sign.

    def clean(self, value: Any) -> int | None:
        parts = re.fullmatch(r"\s*[$€£]?\s*([-+\N{MINUS SIGN}\N{EN DASH}])(.*\S)\s*", value or "")
        cents = super().clean(parts[2] if parts else value)
        return -cents if cents and parts and parts[1] != "+" else cents


def once_field() -> forms.RegexField:
    """A random key that is made with the form, so that sending the form twice adds one night."""
    return forms.RegexField(r"^[0-9a-f]{32}\Z", initial=lambda: secrets.token_hex(16), widget=forms.HiddenInput)


def night_name_field() -> forms.CharField:
    return forms.CharField(label=_("Name of the night (optional)"), required=False, max_length=MAX_TABLE_NAME_LENGTH)


def in_balance_field() -> forms.TypedChoiceField:
    choices = [("yes", _("Goes into the club's balance")), ("no", _("Was settled on the night"))]
    return forms.TypedChoiceField(
        label=_("The money"), choices=choices, coerce="yes".__eq__, initial="yes", widget=forms.RadioSelect
    )
