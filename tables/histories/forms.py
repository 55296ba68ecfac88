"""The form that narrows down a player's own hands and statistics."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.http import QueryDict
from django.utils.dateformat import format as format_date
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.amounts import MAX_CHIPS, format_chips
from engine.catalog import GAMES
from engine.errors import Malformed
from tables.access.clubs import memberships
from tables.accounts.queries.players import player_called
from tables.histories.queries.filters import FIGURES, MAX_POT, Filters, Play, hands_in_range
from tables.histories.queries.replays import recent_stakes, recent_tables, recent_tournaments
from tables.histories.wording import POSITION_NAMES, figure_name
from tables.models import Player, Table, Tournament
from tables.shared.api.fields import NOTHING
from tables.shared.engine_names import local_name

MAX_ID = 2**63 - 2
ANY = ("", _("Any"))
_STREETS = {"flop": _("The flop"), "turn": _("The turn"), "river": _("The river"), "showdown": _("Showdown")}


def _id_field(widget: type[forms.Widget], **options: Any) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=MAX_ID, widget=widget, **options)


def _games() -> list[tuple[str, Any]]:
    return [ANY, *((key, local_name(game.name)) for key, game in GAMES.items())]


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def validate(self, value: date | None) -> None:
        if value and not 2000 <= value.year <= 2999:
            raise forms.ValidationError(_("The year must be from 2000 to 2999."))


class HandFilter(forms.Form):
    game = forms.ChoiceField(label=_("Game"), required=False, choices=_games)
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[ANY, ("won", pgettext_lazy("hands", "Won")), ("lost", pgettext_lazy("hands", "Lost"))],
    )
    position = forms.ChoiceField(label=_("Position"), required=False, choices=[ANY, *POSITION_NAMES.items()])
    cards = forms.CharField(
        label=_("Hole cards"), required=False, max_length=200, widget=forms.TextInput({"placeholder": "QQ+, AKs"})
    )
    street = forms.ChoiceField(label=_("Stayed until"), required=False, choices=[ANY, *_STREETS.items()])
    all_in = forms.NullBooleanField(
        label=_("All-in"), required=False, widget=forms.Select(choices=[ANY, ("true", _("Yes")), ("false", _("No"))])
    )
    min_pot = forms.IntegerField(label=_("Least pot, in BB"), required=False, min_value=0, max_value=MAX_POT)
    max_pot = forms.IntegerField(label=_("Most pot, in BB"), required=False, min_value=0, max_value=MAX_POT)
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=200)
    big_blind = forms.IntegerField(
        label=_("Big blind"), required=False, min_value=1, max_value=MAX_CHIPS, widget=forms.Select
    )
    club = forms.CharField(label=_("Club"), required=False, widget=forms.Select)
    table = _id_field(forms.Select, label=_("Table"))
    tournament = _id_field(forms.Select, label=_("Tournament"))
    since = DayField(label=pgettext_lazy("first day", "From"), required=False)
    until = DayField(label=pgettext_lazy("last day", "To"), required=False)
    # This is the browser's time zone, in which the chosen days are read.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    # A figure or a session leads here with these.
    figure = forms.ChoiceField(required=False, choices=[(name, name) for name in FIGURES], widget=forms.HiddenInput)
    kind = forms.ChoiceField(required=False, choices=[("cash", ""), ("tournaments", "")], widget=forms.HiddenInput)
    variant = forms.CharField(required=False, max_length=32, widget=forms.HiddenInput)
    first = forms.DateTimeField(required=False, widget=forms.HiddenInput)
    last = forms.DateTimeField(required=False, widget=forms.HiddenInput)
    before = _id_field(forms.HiddenInput)
    after = _id_field(forms.HiddenInput)

    def __init__(self, query: QueryDict, player: Player, *, is_for_statistics: bool = False) -> None:
        """Statistics have no filter by won or lost, and list no tables, since each session has its own report."""
        super().__init__(query, label_suffix="")
        self.player = player
        self.clubs = {member.club.key: member.club for member in memberships(player).order_by("club__name")}
        self._offer("table", {} if is_for_statistics else _dated(recent_tables(player)))
        self._offer("tournament", {} if is_for_statistics else _dated(recent_tournaments(player)))
        self._offer("club", {key: club.name for key, club in self.clubs.items()})
        stakes = recent_stakes(player)
        self._offer("big_blind", {str(chips): format_chips(chips, decimals) for chips, decimals in stakes})
        if is_for_statistics:
            del self.fields["result"]

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        """A choice that is requested but not listed is labelled only by its number, because it may be someone else's
        private game.
        """
        if asked := self.data.get(name):
            choices.setdefault(asked, _("Number %(number)s") % {"number": asked[:20]})
        self.fields[name].widget.choices = [ANY, *choices.items()]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("This is before the first day."))
        for name in ("first", "last"):
            if (moment := self.cleaned_data.get(name)) and not 1970 <= moment.year <= 2999:
                self.add_error(name, _("There is no such session."))

    def clean_zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.cleaned_data["zone"])
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return UTC

    def clean_cards(self) -> tuple[str, ...]:
        try:
            return hands_in_range(typed) if (typed := self.cleaned_data["cards"]) else ()
        except Malformed as refusal:
            raise forms.ValidationError(refusal.message) from None

    def shown_fields(self) -> list[forms.BoundField]:
        """Returns the fields to show. A list with nothing to choose from is left out."""
        return [field for field in self.visible_fields() if len([*getattr(field.field.widget, "choices", ())]) != 1]

    def carried_fields(self) -> list[forms.BoundField]:
        """Returns the hidden fields that stay when the filter is changed."""
        return [field for field in self.hidden_fields() if field.name not in ("before", "after")]

    def in_use(self) -> int:
        return sum(bool(field.data) for field in self.visible_fields()) + len(self.implied())

    def implied(self) -> list[str]:
        """Words for the filters that have no field of their own."""
        figure = [figure_name(self.data["figure"])] if self.data.get("figure") in FIGURES else []
        return [*figure, *([str(_("One session"))] if self.data.get("first") else [])]

    def filters(self) -> Filters:
        asked = self.cleaned_data
        since, until, zone = asked["since"], asked["until"], asked["zone"]
        starts = (asked["first"], since and datetime.combine(since, time(), zone))
        ends = (
            asked["last"] and asked["last"] + timedelta(microseconds=1),
            until and datetime.combine(until + timedelta(days=1), time(), zone),
        )
        # A name that nobody has matches no hand, as does one that only played in hands that are hidden.
        opponent = asked["opponent"] and (player_called(asked["opponent"]) or Player(pk=NOTHING))
        club = self.clubs.get(asked["club"])
        return Filters(
            table=asked["table"],
            tournament=asked["tournament"],
            players=(self.player.pk, *([opponent.pk] if opponent else [])),
            game=asked["game"] or None,
            since=max(filter(None, starts), default=None),
            until=min(filter(None, ends), default=None),
            club=club.pk if club else NOTHING if asked["club"] else None,
            play=Play(**{name: asked[name] for name in Play._fields if name in asked}),
        )

    def export_query(self) -> str:
        """Returns the same filters in the form that the API takes."""
        filters = self.filters()
        times = {name: moment.isoformat() for name in ("since", "until") if (moment := getattr(filters, name))}
        same = ("table", "tournament", "game", "club", "opponent", *Play._fields)
        return urlencode({name: self.data[name] for name in same if self.data.get(name)} | times)


def _dated(places: Iterable[Table | Tournament]) -> dict[str, str]:
    # Translators: A day and a short month, in the letters of Django's date filter.
    pattern = str(_("j M"))
    return {str(place.pk): f"{place.name}, {format_date(place.opened_at, pattern)}" for place in places}
