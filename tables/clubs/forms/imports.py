"""The questions of an import's review. There is a field only for what the files cannot say."""

from collections import defaultdict
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.amounts import money
from tables.clubs.imports.dates import year_in
from tables.clubs.names import clean_name, member_key
from tables.clubs.queries.import_review import Review
from tables.models import ImportFile
from tables.models.clubs import MAX_MEMBER_NAME_LENGTH


class NameField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return clean_name(super().clean(value))
        except Malformed as refusal:
            raise forms.ValidationError(refusal.message) from None


class ReviewForm(forms.Form):
    def __init__(self, data: Any, review: Review) -> None:
        super().__init__(data, label_suffix="")
        self.review = review
        files = [file for file in review.files if not file.is_refused]
        if review.usual_stack is not None:
            self._ask_cents(review.usual_stack)
        if any("day_first" in file.preview["questions"] for file in files):
            # Translators: Two readings of the date 3/4.
            choices = [("day", _("3 April: the day is first")), ("month", _("March 4: the month is first"))]
            label = _("What does a date such as 3/4 mean?")
            self.fields["order"] = forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)
        for file in files:
            self._ask_about(file)
        self.question_names = list(self.fields)
        self.people = self._ask_names()
        self.fields["in_balance"] = forms.BooleanField(
            required=False,
            label=_("These nights still have to be settled"),
            help_text=_("Tick this to add them to the club's balance. Otherwise they count as paid."),
        )

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.question_names]

    def name_rows(self) -> list[tuple[forms.BoundField, bool]]:
        """Each name's field, and whether it is filled with another name than the files have."""
        fields = (self[name] for name in self.people)
        return [(field, member_key(str(field.label)) != member_key(field.initial)) for field in fields]

    def answers(self) -> dict[str, Any]:
        said = self.cleaned_data
        return {
            "cents": said.get("unit") == "cents",
            "day_first": said["order"] == "day" if "order" in said else None,
            "years": {name.removeprefix("year_"): said[name] for name in said if name.startswith("year_")},
            "holders": {name.removeprefix("holder_"): said[name] for name in said if name.startswith("holder_")},
            "names": {person: said[name] for name, people in self.people.items() for person in people},
            "in_balance": said["in_balance"],
        }

    def _ask_cents(self, usual_stack: int) -> None:
        self.fields["unit"] = forms.ChoiceField(
            label=_("PokerNow wrote whole numbers. How much was a stack of %(stack)d?") % {"stack": usual_stack // 100},
            choices=[
                ("cents", _("%(amount)s: the numbers are cents") % {"amount": money(usual_stack // 100)}),
                ("whole", _("%(amount)s: the numbers are whole units") % {"amount": money(usual_stack)}),
            ],
            widget=forms.RadioSelect,
        )

    def _ask_about(self, file: ImportFile) -> None:
        preview, name = file.preview, {"file": file.name}
        if "year" in preview["questions"]:
            self.fields[f"year_{file.pk}"] = forms.IntegerField(
                label=_("In which year was the first night in %(file)s?") % name,
                min_value=limits.FIRST_DATE.year,
                max_value=limits.LAST_DATE.year,
                initial=year_in(file.name),
            )
        if preview["holders"] and not preview["is_holder_known"]:
            players = [(person, preview["names"][person]) for person in preview["holders"]]
            self.fields[f"holder_{file.pk}"] = forms.ChoiceField(
                label=_("Who downloaded %(file)s?") % name,
                help_text=_("It has that player's hole cards, and only they will see them."),
                choices=[("", _("Leave the cards out")), *players],
                required=False,
            )

    def _ask_names(self) -> dict[str, list[str]]:
        """Returns the people of each field. One field serves all the ids that have one name and one proposal."""
        groups = defaultdict(list)
        for person, proposed in self.review.proposed.items():
            groups[member_key(proposed), member_key(self.review.names[person])].append(person)
        people = {}
        for _keys, group in sorted(groups.items())[: limits.MAX_NAMES_TO_REVIEW]:
            first = min(group)
            people[f"name_{first}"] = group
            self.fields[f"name_{first}"] = NameField(
                label=self.review.names[first],
                initial=self.review.proposed[first],
                max_length=MAX_MEMBER_NAME_LENGTH,
                required=False,
                widget=forms.TextInput({"list": "member-names", "autocomplete": "off", "required": True}),
            )
        return people
