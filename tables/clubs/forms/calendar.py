"""The form for a night in the calendar."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.clubs.actions.schedules import Plan
from tables.models import Club, Schedule
from tables.models.club_calendar import MAX_PLACE_LENGTH
from tables.models.tables import MAX_TABLE_NAME_LENGTH


class DateForm(forms.Form):
    day = forms.DateField(
        label=_("Date"), input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    time = forms.TimeField(
        label=pgettext_lazy("time of day", "Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    setup = forms.TypedChoiceField(label=_("Game"), required=False, coerce=int, empty_value=None)
    place = forms.CharField(label=pgettext_lazy("venue", "Place"), required=False, max_length=MAX_PLACE_LENGTH)
    name = forms.CharField(
        label=_("Name of the night"),
        required=False,
        max_length=MAX_TABLE_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("Poker night")}),
    )
    limit = forms.IntegerField(
        # Translators: The largest number of players that a night has room for.
        label=_("Most players"),
        required=False,
        help_text=_("Anyone who says yes after that goes on a waiting list."),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "placeholder": _("No limit")}),
    )

    def __init__(self, data: Any, club: Club, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.setups = {setup.pk: setup for setup in club.setups.order_by("name")}
        online = [(pk, _("Online: %(setup)s") % {"setup": setup.name}) for pk, setup in self.setups.items()]
        field = self.fields["setup"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("In person")), *online]

    def plan(self) -> Plan:
        """The page hides the place of an online night, so whatever is left in that field is not meant."""
        setup = self.setups.get(self.cleaned_data["setup"])
        where: dict[str, Any] = {"setup": setup, "place": "" if setup else self.cleaned_data["place"]}
        return Plan(**self.cleaned_data | where)


class ScheduleForm(DateForm):
    repeat = forms.ChoiceField(label=_("Repeats"), choices=Schedule.Repeat.choices)
    last_date = forms.DateField(
        label=_("Last date"),
        required=False,
        help_text=_("Leave it empty to go on without an end."),
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def plan(self) -> Plan:
        if self.cleaned_data["repeat"] == Schedule.Repeat.NEVER:  # The page hides the last date then.
            self.cleaned_data["last_date"] = None
        return super().plan()
