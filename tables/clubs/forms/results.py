"""The form for a night's results, which enters a past night or corrects any night."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.errors import Malformed
from engine.tournament.format import MAX_ENTRANTS
from tables.clubs.actions.typed_results import TypedLine, TypedNight
from tables.clubs.amounts import field_text, money, signed
from tables.clubs.forms.fields import CentsField, NetField, in_balance_field, night_name_field, once_field
from tables.clubs.in_person import differences
from tables.clubs.names import clean_name
from tables.models import ClubResult
from tables.shared.fields import CountField, switch

# A row has up to five fields, and Django refuses a request that has over 1,000.
MAX_ROWS = 150
MAX_KNOCKOUTS = 100_000


@dataclass(frozen=True)
class Layout:
    is_tournament: bool
    by_nets: bool  # Otherwise each row has what was paid and what was won.

    @property
    def columns(self) -> list[str]:
        amounts = ["net"] if self.by_nets else ["paid", "won"]
        return ["name", "place", *amounts, "knockouts"] if self.is_tournament else ["name", *amounts]


class RowForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), required=False, widget=forms.TextInput({"list": "member-names", "autocomplete": "off"})
    )
    # Translators: This and the next labels head narrow columns on a phone.
    place = CountField(pgettext_lazy("finishing position", "Place"))
    net = NetField(_("Net"))
    paid = CentsField(_("Bought in"))
    won = CentsField(_("Cashed out"))
    knockouts = CountField(_("Knockouts"))

    def __init__(self, data: Any, layout: Layout, number: int, initial: dict[str, Any]) -> None:
        super().__init__(data, prefix=str(number), initial=initial)
        if layout.is_tournament:
            self.fields["paid"].label, self.fields["won"].label = (
                pgettext_lazy("amount paid in", "Paid"),
                pgettext_lazy("amount won", "Won"),
            )
        self.layout, self.fields = layout, {name: self.fields[name] for name in layout.columns}

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"]) if self.cleaned_data["name"] else ""
        except Malformed as refusal:
            raise forms.ValidationError(refusal.message) from None

    def line(self, usual_buy_in: int | None) -> TypedLine | None:
        """Returns None for a row that is empty, or that has errors."""
        if not self.is_valid():
            return None
        typed = self.cleaned_data
        name, place, knockouts = typed["name"], typed.get("place"), typed.get("knockouts")
        net, paid, won = typed.get("net"), typed.get("paid"), typed.get("won")
        if not name and net is None and paid is None and won is None:
            return None
        paid = usual_buy_in if paid is None else paid
        faults = {
            "name": not name and _("Type a name, or empty the row."),
            "place": place is not None and not 1 <= place <= MAX_ENTRANTS and _("That is not a possible place."),
            "net": net is None and _("Type what they won, or with a minus sign what they lost."),
            "paid": paid is None and _("Type what they paid in all."),
            "won": won is None and not self.layout.is_tournament and _("Type their cash-out, or 0 if they had none."),
            "knockouts": not 0 <= (knockouts or 0) <= MAX_KNOCKOUTS and _("That is not a possible count."),
        }
        for column in self.fields:
            if fault := faults[column]:
                self.add_error(column, str(fault))
        if self.errors:
            return None
        if not self.layout.by_nets:
            net = (won or 0) - (paid or 0)
        return TypedLine(name, net or 0, paid, place, knockouts or 0)


class ResultsForm(forms.Form):
    """A valid form has `typed`. One whose results do not add up has `hints`."""

    day = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    night_name = night_name_field()
    in_balance = in_balance_field()

    def __init__(self, data: Any, layout: Layout, initial: dict[str, Any], rows: Sequence[dict[str, Any]]) -> None:
        super().__init__(data, initial=initial)
        self.layout, self.is_unbalanced = layout, False
        self.hints: list[str] = []
        self.rows = [RowForm(data, layout, number, row) for number, row in enumerate(rows[:MAX_ROWS])]

    def clean(self) -> None:
        chosen = self.cleaned_data
        lines = [line for row in self.rows if (line := row.line(chosen.get("usual_buy_in")))]
        if any(row.errors for row in self.rows):
            raise forms.ValidationError(_("Some rows need another look."))
        if not lines:
            raise forms.ValidationError(_("Type at least one result."))
        if not self.errors:
            self.typed = TypedNight(chosen["day"], chosen["night_name"], chosen.get("in_balance", True), lines)

    def explain_difference(self) -> None:
        """Says by how much the rows fail to add up, and which slips would explain it."""
        lines, self.is_unbalanced = self.typed.lines, True
        difference = sum(line.net for line in lines)
        if self.layout.by_nets:
            message = gettext("The nets add up to %(total)s. They must add up to zero.") % {"total": signed(difference)}
            self.hints = differences.hints_for_nets([(line.name, line.net) for line in lines])
        else:
            amounts = [(line.name, line.bought_in or 0, line.net + (line.bought_in or 0)) for line in lines]
            self.hints = differences.hints(
                [differences.Amounts(n, [paid], [won]) for n, paid, won in amounts], difference
            )
            message = differences.describe(difference)
            if self.layout.is_tournament:
                paid = sum(paid for _name, paid, _won in amounts)
                message = gettext("The players paid %(paid)s and won %(won)s. The two must be equal.")
                message %= {"paid": money(paid), "won": money(paid + difference)}
        self.add_error(None, message)


class EnteringForm(ResultsForm):
    usual_buy_in = CentsField(_("Usual buy-in (optional)"), help_text=_("It counts for each row that gives no other."))
    shares_difference = switch(_("Share out the difference"), _("The night's record will say so."))
    once = once_field()

    def __init__(self, data: Any, layout: Layout, initial: dict[str, Any], rows: Sequence[dict[str, Any]]) -> None:
        super().__init__(data, layout, initial, [{"place": place} | row for place, row in enumerate(rows, 1)])
        if layout.by_nets:
            del self.fields["usual_buy_in"]
        if layout.is_tournament:
            del self.fields["shares_difference"]


class CorrectingForm(ResultsForm):
    seen = forms.CharField(widget=forms.HiddenInput)


def layout_for(results: Sequence[ClubResult], *, is_tournament: bool) -> Layout:
    return Layout(is_tournament, any(row.bought_in is None or row.bought_in + row.net < 0 for row in results))


def row_for(result: ClubResult) -> dict[str, Any]:
    paid = result.bought_in or 0
    amounts = {"net": result.net, "paid": paid, "won": paid + result.net}
    facts = {"name": result.member.name, "place": result.place, "knockouts": result.knockouts or None}
    return facts | {column: field_text(cents) for column, cents in amounts.items()}


def details_for(day: date, name: str = "", *, in_balance: bool = True) -> dict[str, Any]:
    return {"day": day, "night_name": name, "in_balance": "yes" if in_balance else "no"}
