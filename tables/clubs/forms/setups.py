"""The forms for a table and for a tournament, without the questions that a saved set-up does not answer."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.table import Settings
from tables.home_games.forms import NewTableForm
from tables.models import Tournament
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.tournaments.forms import TournamentForm


def _name_field() -> forms.CharField:
    help_text = _("Each game that is opened from it has this name.")
    return forms.CharField(label=_("Name of the set-up"), max_length=MAX_TABLE_NAME_LENGTH, help_text=help_text)


class TableSetupForm(NewTableForm):
    up_front = NewTableForm.up_front | {"setup_name"}

    setup_name = _name_field()

    def __init__(self, data: Any, host_name: str) -> None:
        super().__init__(data, host_name)
        del self.fields["table_name"], self.fields["is_public"]

    @property
    def rules(self) -> Settings:
        return self.settings


class TournamentSetupForm(TournamentForm):
    up_front = TournamentForm.up_front | {"setup_name"}

    setup_name = _name_field()

    def __init__(self, data: Any, host_name: str) -> None:
        super().__init__(data, host_name)
        del self.fields["title"], self.fields["is_public"], self.fields["plays"], self.fields["kind"]
        start = self.fields["start"]
        assert isinstance(start, forms.ChoiceField)
        start.choices = [("host", _("When a host says")), ("full", _("When full"))]

    def clean(self) -> None:
        self.cleaned_data["kind"] = Tournament.Kind.HOME
        super().clean()
