from datetime import timedelta
from typing import Any

from django import forms

from engine.amounts import MAX_CHIPS
from tables.shared.fields import AmountField


class ChipsField(AmountField):
    """Whole chips, written as people write amounts."""

    def __init__(self, label: str, *, initial: int | None = None, least: int = 1, help_text: str = "") -> None:
        super().__init__(label, help_text=help_text, required=True)
        self.initial, self.least = initial, least

    def clean(self, value: Any) -> int:
        amount = super().clean(value)
        if amount != int(amount) or amount < self.least:
            raise forms.ValidationError(f"Give whole chips, from {self.least} to {MAX_CHIPS:,}.")
        return int(amount)


def span_field(label: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    """Returns a field for a duration in minutes. 0 means no end, and cleans to None."""
    return forms.TypedChoiceField(
        label=label, choices=choices.items(), coerce=lambda minutes: timedelta(minutes=int(minutes)) or None
    )
