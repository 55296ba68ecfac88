"""Form fields for names, amounts and counts, as people type them."""

import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.amounts import MAX_CHIPS, format_chips, format_number, read_typed_amount
from engine.errors import Malformed
from tables.models.names import MAX_NAME_LENGTH, tidy_name, validate_name

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_YOUR_NAME = gettext_lazy("Your name")


class AmountField(forms.Field):
    """Cleans to None, or to a Decimal with as many places as were typed. Converting it to chips needs the table's
    decimals.
    """

    def __init__(
        self,
        label: "StrOrPromise",
        blank: "StrOrPromise" = "",
        help_text: "StrOrPromise" = "",
        *,
        required: bool = False,
    ) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "maxlength": 24, "placeholder": blank or False}
        super().__init__(label=label, help_text=help_text, required=required, widget=forms.TextInput(attributes))

    def to_python(self, value: Any) -> Decimal | None:
        if not (text := (value or "").strip()):
            return None
        try:
            amount = read_typed_amount(text)
        except Malformed as error:
            raise forms.ValidationError(error.message) from None
        if amount.as_tuple().exponent not in (0, -1, -2):
            raise forms.ValidationError(_("Use at most two decimals."))
        if amount > MAX_CHIPS:
            raise forms.ValidationError(_("That is more than %(most)s.") % {"most": format_chips(MAX_CHIPS)})
        return amount


class PercentField(forms.DecimalField):
    def prepare_value(self, value: Any) -> Any:
        return format_number(value) if isinstance(value, Decimal) else value

    def clean(self, value: Any) -> Any:
        return super().clean(_with_point((value or "").replace("%", "")))


class CountField(forms.IntegerField):
    """A whole number. Its bounds are checked by the engine."""

    def __init__(self, label: "StrOrPromise", blank: "StrOrPromise" = "", help_text: "StrOrPromise" = "") -> None:
        widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "placeholder": blank or False})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def clean(self, value: Any) -> Any:
        text = (value or "").strip()
        # A count has no decimals, so 1.000 and 1,000 are both a thousand.
        is_grouped = re.fullmatch(r"[1-9]\d{0,2}([.,\s'’])\d{3}(\1\d{3})*", text)
        return super().clean(re.sub(r"\D", "", text) if is_grouped else _with_point(text))


def switch(label: "StrOrPromise", help_text: "StrOrPromise" = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _with_point(text: str) -> str:
    """Turns a decimal comma into a point, because some phones' keypads offer only the comma."""
    return re.sub(r"^([^,.]*),(\d\d?)$", r"\1.\2", text.strip())


class NameField(forms.CharField):
    def __init__(self, label: "StrOrPromise" = _YOUR_NAME) -> None:
        widget = forms.TextInput({"autocomplete": "nickname", "autocapitalize": "words", "spellcheck": "false"})
        too_long = gettext_lazy("A name has at most %(limit_value)s characters.")
        errors = {"required": gettext_lazy("Type a name."), "max_length": too_long}
        super().__init__(
            label=label, max_length=MAX_NAME_LENGTH, validators=[validate_name], widget=widget, error_messages=errors
        )

    def to_python(self, value: object) -> str:
        return tidy_name(super().to_python(value) or "")
