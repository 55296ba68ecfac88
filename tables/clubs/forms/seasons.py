"""The form for a season, whose scoring fields add up to one formula."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.amounts import format_number
from engine.errors import Malformed
from engine.language import separators
from tables.clubs.actions.seasons import SeasonRules
from tables.clubs.limits import MAX_NIGHTS
from tables.clubs.scoring import EXAMPLE, FORMULAS, SCHEMES, Columns, scores
from tables.models import Season
from tables.models.seasons import MAX_SEASON_NAME_LENGTH
from tables.shared.fields import AmountField

MAX_PLACES = 50
MAX_POINTS = 1_000_000

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


class PointsField(AmountField):
    def validate(self, value: Decimal | None) -> None:
        if value and value > MAX_POINTS:
            raise forms.ValidationError(_("Give at most %(most)s points.") % {"most": format_number(MAX_POINTS)})


class ScoringForm(forms.Form):
    """A field that the chosen scheme does not use is ignored."""

    scheme = forms.ChoiceField(label=_("Rank by"), choices=SCHEMES)
    places = forms.CharField(
        label=_("Points by place"),
        help_text=_("Start with first place. Lower places get none."),
        initial="10, 7, 5, 3, 2, 1",
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
    own_formula = forms.CharField(
        label=_("Formula"),
        required=False,
        widget=forms.TextInput(_AS_TYPED | {"placeholder": FORMULAS["logarithm"], "translate": "no"}),
    )
    for_attending = PointsField("", "0")
    for_knockout = PointsField("", "0")

    def __init__(self, data: Any, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.fields["for_attending"].label = _("Points for playing")
        # Translators: The points that each knockout gives.
        self.fields["for_knockout"].label = _("Points a knockout")

    def clean(self) -> None:
        chosen = self.cleaned_data
        scheme = chosen.get("scheme", "net")
        if scheme == "net":
            for unused in ("for_attending", "for_knockout"):
                self.errors.pop(unused, None)
            chosen["formula"] = ""
            return
        try:
            terms = [self._main_term(scheme)]
        except Malformed as error:
            self.add_error("places" if scheme == "table" else "own_formula", error.message)
            return
        terms += [f"{points:f}"] if (points := chosen.get("for_attending")) else []
        terms += [f"{points:f} * knockouts"] if (points := chosen.get("for_knockout")) else []
        if scheme == "own" and len(terms) > 1:
            terms[0] = f"({terms[0]})"
        chosen["formula"] = " + ".join(terms)

    def _main_term(self, scheme: str) -> str:
        if scheme == "table":
            return f"table(place, {', '.join(_points_by_place(self.cleaned_data.get('places', '')))})"
        if scheme != "own":
            return FORMULAS[scheme]
        from tables.clubs import formulas  # It loads NumPy.

        formula = formulas.checked_formula(self.cleaned_data.get("own_formula", ""))
        formulas.require_clear_numbers(formula)
        if all(points is None for points in scores(formula, Columns.of(EXAMPLE))):
            message = _(
                "This formula has no answer for anyone in the example. It may divide by zero, take the root or "
                "logarithm of too small a number, or give more than %(most)s points."
            )
            raise Malformed("bad_formula", message % {"most": format_number(formulas.MAX_NUMBER)})
        return formula


class SeasonForm(ScoringForm):
    season_name = forms.CharField(label=_("Name"), max_length=MAX_SEASON_NAME_LENGTH)
    first_date = forms.DateField(label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    last_date = forms.DateField(label=_("Last day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    counts = forms.ChoiceField(label=_("Nights that count"), choices=Season.Counts)
    best_nights = forms.IntegerField(
        label=_("Best nights to count"),
        min_value=1,
        max_value=MAX_NIGHTS,
        required=False,
        widget=forms.NumberInput({"placeholder": pgettext_lazy("how many nights count", "All")}),
    )
    minimum_nights = forms.IntegerField(
        label=_("Minimum of nights"),
        min_value=0,
        max_value=MAX_NIGHTS,
        required=False,
        widget=forms.NumberInput({"placeholder": pgettext_lazy("minimum of nights", "None")}),
    )

    @property
    def rules(self) -> SeasonRules:
        chosen = self.cleaned_data
        return SeasonRules(
            **{name: chosen[name] for name in ("first_date", "last_date", "counts", "formula", "best_nights")},
            minimum_nights=chosen["minimum_nights"] or 0,
            answers={name: str(chosen.get(name) or "")[:1_000] for name in ScoringForm.base_fields},
        )


def as_initial(season: Season) -> dict[str, Any]:
    """A season that was not made with this form has no answers, and shows its formula as the club's own."""
    from tables.clubs import formulas  # It loads NumPy.

    scoring = dict(season.answers) or {"scheme": "own" if season.formula else "net", "own_formula": season.formula}
    for name in scoring.keys() & {"places", "own_formula"}:
        if ";" not in scoring[name]:  # Points between semicolons read the same in every language.
            scoring[name] = formulas.with_clear_numbers(scoring[name])
    rules = {name: getattr(season, name) or None for name in ("first_date", "last_date", "counts", "best_nights")}
    return {"season_name": season.name, "minimum_nights": season.minimum_nights or None, **rules, **scoring}


def _points_by_place(typed: str) -> list[str]:
    """Numbers may be parted by commas, spaces, semicolons or slashes. Between semicolons a comma marks decimals."""
    if ";" in typed and not re.search(r",\s*[0-9]+,|,\s+[0-9]", typed):
        typed = re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))", ".", typed)
    numbers = re.findall(r"[^\s,;/]+", typed)
    if not 1 <= len(numbers) <= MAX_PLACES:
        raise Malformed("bad_points", _("Give points for 1 to %(most)d places, like 10, 7, 5.") % {"most": MAX_PLACES})
    # In "1,000 500" and "10 7,5" the comma is part of a number, and in "10,7,5" it is not.
    is_mixed = re.search(r"[0-9],[0-9]", typed) and re.search(r"[0-9]\s*[\s;/]\s*[0-9]|,\s", typed)
    may_be_one = re.fullmatch(r"[0-9]+,[0-9]+" if separators()[1] == "," else r"[0-9]{1,2},[0-9]{3}", typed)
    if is_mixed or may_be_one or re.search(r"[0-9],0[0-9]", typed):
        # Translators: With a decimal comma, the example is 1000; 7,5; 5.
        message = _("A comma between digits is unclear here. Write the points like 1000, 7.5, 5.")
        raise Malformed("bad_points", str(message))
    for number in numbers:
        if not re.fullmatch(r"[0-9]{1,7}(\.[0-9]{1,2})?|\.[0-9]{1,2}", number) or Decimal(number) > MAX_POINTS:
            message = _("“%(text)s” is not a number of points from 0 to %(most)s, with at most two decimals.")
            raise Malformed("bad_points", message % {"text": number[:20], "most": format_number(MAX_POINTS)})
    return [f"{Decimal(number):f}" for number in numbers]
