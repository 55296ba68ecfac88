"""The form that narrows down a player's hands."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.http import QueryDict
from django.utils.dateformat import format as format_date
from django.utils.http import urlencode

from engine.catalog import GAMES
from tables.histories.queries.hand_pages import Filters
from tables.histories.queries.replays import recent_tables, recent_tournaments
from tables.models import Player, Table, Tournament

MAX_ID = 2**63 - 2


def _id_field(widget: type[forms.Widget]) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=MAX_ID, widget=widget)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def validate(self, value: date | None) -> None:
        if value and not 2000 <= value.year <= 2999:
            raise forms.ValidationError("The year must be from 2000 to 2999.")


class HandFilter(forms.Form):
    game = forms.ChoiceField(required=False, choices=[("", "Any"), *((key, g.name) for key, g in GAMES.items())])
    result = forms.ChoiceField(required=False, choices=[("", "Any"), ("won", "Won"), ("lost", "Lost")])
    table = _id_field(forms.Select)
    tournament = _id_field(forms.Select)
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)
    # This is the browser's time zone, in which the chosen days are read.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    before = _id_field(forms.HiddenInput)
    after = _id_field(forms.HiddenInput)

    def __init__(self, query: QueryDict, player: Player) -> None:
        super().__init__(query, label_suffix="")
        self.player = player
        self._offer("table", recent_tables(player))
        self._offer("tournament", recent_tournaments(player))

    def _offer(self, name: str, places: Iterable[Table | Tournament]) -> None:
        """A choice that is requested but not listed is labelled only by its number, because it may be someone else's
        private game.
        """
        choices = {str(place.pk): f"{place.name}, {format_date(place.opened_at, 'j M')}" for place in places}
        if asked := self.data.get(name):
            choices.setdefault(asked, f"Number {asked[:20]}")
        self.fields[name].widget.choices = [("", "Any"), *choices.items()]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first day.")

    def clean_zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.cleaned_data["zone"])
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return UTC

    def shown_fields(self) -> list[forms.BoundField]:
        """Returns the fields to show. A list with nothing to choose from is left out."""
        return [field for field in self.visible_fields() if len(getattr(field.field.widget, "choices", ())) != 1]

    def in_use(self) -> int:
        return sum(bool(field.data) for field in self.visible_fields())

    def filters(self) -> Filters:
        asked = self.cleaned_data
        since, until, zone = asked["since"], asked["until"], asked["zone"]
        return Filters(
            table=asked["table"],
            tournament=asked["tournament"],
            players=(self.player.pk,),
            game=asked["game"] or None,
            since=since and datetime.combine(since, time(), zone),
            until=until and datetime.combine(until + timedelta(days=1), time(), zone),
        )

    def export_query(self) -> str:
        """Returns the same filters in the form that the API takes."""
        filters: dict[str, Any] = vars(self.filters()) | {"players": None}
        given = {name: value for name, value in filters.items() if value is not None}
        return urlencode({name: v.isoformat() if isinstance(v, datetime) else v for name, v in given.items()})
