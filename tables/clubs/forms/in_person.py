"""The forms that open a night in person, and that record its steps."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.amounts import MAX_CHIPS, to_chips
from engine.errors import Malformed
from tables.clubs.actions.in_person import SHARED
from tables.clubs.forms.fields import CentsField, in_balance_field, night_name_field, once_field
from tables.clubs.in_person.commands import Command
from tables.clubs.in_person.tournament import InPersonTournament
from tables.models import Tournament
from tables.models.in_person import MAX_COMMAND_ID_LENGTH
from tables.shared.fields import AmountField
from tables.tournaments.forms import StackField, TournamentForm

MAX_ID = 2**63 - 1


def _id_field(*, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(required=required, min_value=0, max_value=MAX_ID, widget=forms.HiddenInput)


class OpeningForm(forms.Form):
    """It opens a tournament from a saved set-up if it names one, and otherwise a cash game."""

    buy_in = CentsField(_("Usual buy-in"))
    night_name = night_name_field()
    setup = _id_field()
    once = once_field()

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["setup"] is None and not self.cleaned_data["buy_in"]:
            self.add_error("buy_in", _("Type the amount that most players buy in for."))


class InPersonTournamentForm(TournamentForm):
    once = once_field()

    def __init__(self, data: Any, host_name: str) -> None:
        super().__init__(data, host_name)
        del self.fields["is_public"], self.fields["plays"], self.fields["kind"]
        self.fields["title"].widget.attrs["placeholder"] = _("Tournament")

    def clean(self) -> None:
        self.cleaned_data |= {"kind": Tournament.Kind.HOME, "start": "host"}
        super().clean()


class IdsField(forms.Field):
    """Ids with commas between them."""

    def to_python(self, value: Any) -> tuple[int, ...]:
        return tuple(_id_field(required=True).clean(each) for each in value.split(",")) if value else ()


class CommandForm(forms.Form):
    """Most fields have the names of those of `Command`."""

    act = forms.CharField(max_length=16)
    id = forms.CharField(max_length=MAX_COMMAND_ID_LENGTH)
    seen = _id_field(required=True)
    member = _id_field()
    name = forms.CharField(required=False)
    cents = CentsField("")
    is_forgotten = forms.BooleanField(required=False)
    winners = IdsField(required=False)
    is_tied = forms.BooleanField(required=False)
    anyway = forms.BooleanField(required=False)

    @property
    def command(self) -> Command:
        return Command(**self.cleaned_data)


class UndoForm(forms.Form):
    step = _id_field(required=True)


class FinishingForm(forms.Form):
    seen = _id_field(required=True)
    in_balance = in_balance_field()
    taker = forms.CharField(required=False)

    def clean_taker(self) -> int | str | None:
        taker: int | str | None = self.cleaned_data["taker"]
        return taker if taker == SHARED else _id_field().clean(taker)


class DealForm(forms.Form):
    """Asks for each remaining player's stack and, if the players have agreed on figures of their own, their share."""

    seen = _id_field(required=True)
    once = once_field()

    def __init__(self, data: Any, game: InPersonTournament, names: Mapping[int, str], version: int) -> None:
        super().__init__(data, initial={"seen": version})
        self.game = game
        for member in game.remaining:
            stack = StackField(gettext("%(name)s's chips") % {"name": names[member]})
            stack.required = True
            self.fields[f"stack_{member}"] = stack
            self.fields[f"share_{member}"] = AmountField(gettext("%(name)s's share") % {"name": names[member]})

    def column(self, kind: str) -> list[forms.BoundField]:
        return [self[f"{kind}_{member}"] for member in self.game.remaining]

    def clean(self) -> None:
        for field in self.column("stack"):
            if not 1 <= self.cleaned_data.get(field.name, 1) <= MAX_CHIPS:
                self.add_error(field.name, _("A player who is still in has at least one chip."))

    @property
    def stacks(self) -> list[int]:
        return [self.cleaned_data[field.name] for field in self.column("stack")]

    def own_shares(self) -> list[int]:
        typed = [self.cleaned_data[field.name] for field in self.column("share")]
        if None in typed:
            raise Malformed("bad_deal", gettext("Type a share for each player."))
        return [to_chips(amount, self.game.rules.decimals) for amount in typed]
