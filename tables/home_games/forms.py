"""The forms for a table's settings. Opening a table and changing it share one definition."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.core import signing
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import codec
from engine.amounts import MAX_CHIPS, format_chips, to_chips
from engine.catalog import GAMES, LIMIT_NAMES, MIXES, find_game_and_limit
from engine.errors import Malformed, PokerError
from engine.table import Settings
from engine.variants import MAX_SEATS
from tables.models import Player
from tables.models.names import tidy_name
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.shared.fields import AmountField, CountField, NameField, PercentField, switch
from tables.shared.game_form import GameForm, ListWidget
from tables.shared.games import DEALERS_CHOICE, ROTATION, game_choices, lazy_name, mix_of, plain_spec, spec_choices
from tables.shared.table_options import OPTIONS, SECTIONS, Option, options_in
from tables.shared.usual_names import usual_table_name

BUY_IN_BIG_BLINDS = (20, 200)
HOME_SETTINGS = Settings(seats=8, free_entry=True, action_seconds=30, min_buy_in=200, max_buy_in=2_000)

# Dealer's choice is offered in the list of games instead.
_PLAIN = [name for name in OPTIONS if name != "dealers_choice"]
_LIMITS = [("", _("As usual")), *((limit, lazy_name(name)) for limit, name in LIMIT_NAMES.items())]


def option_field(option: Option) -> forms.Field:
    label, blank, help_text = str(option.label), str(option.blank), str(option.help)
    if option.name == "seats":
        choices = [(count, count) for count in range(2, MAX_SEATS + 1)]
        return forms.TypedChoiceField(label=label, required=False, coerce=int, empty_value=None, choices=choices)
    match option.kind:
        case "switch":
            return switch(label, help_text)
        case "amount":
            return AmountField(label, blank, help_text, required=option.name in SettingsForm.up_front)
        case "count":
            return CountField(label, blank, help_text)
        case "percent":
            widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "placeholder": blank})
            return PercentField(label=label, required=False, min_value=0, max_value=20, decimal_places=2, widget=widget)


class SettingsForm(GameForm):
    """It has a field for each table option, under that option's name. A valid form has `settings`."""

    up_front = frozenset({"name", "game", "games", "small_blind", "big_blind"})

    game = forms.ChoiceField(label=_("Game"), choices=game_choices())
    games = forms.MultipleChoiceField(choices=spec_choices(), required=False, widget=ListWidget)
    limit = forms.ChoiceField(label=_("Betting limit"), required=False, choices=_LIMITS)

    def __init__(self, data: Any, base: Settings) -> None:
        self.base = base.changed({"games": [plain_spec(spec) for spec in base.games]})
        super().__init__(data, initial=_initial(self.base))
        self.fields |= {name: option_field(OPTIONS[name]) for name in _PLAIN}

    def sections(self) -> Iterator[dict[str, Any]]:
        for key, (legend, rows) in SECTIONS.items():
            drawn = [{"fields": [self[option.name] for option in options_in(row)], "help": row} for row in rows]
            yield {"key": key, "legend": legend, "rows": drawn}

    def clean(self) -> None:
        if self.errors:
            return
        decimals = self.decimals()
        values = self._games()
        values.update(self._plain_values(decimals))
        if self.errors:
            return
        least, most = _buy_in_range(values["big_blind"])
        values["min_buy_in"] = values["min_buy_in"] or min(least, values["max_buy_in"] or most)
        values["max_buy_in"] = values["max_buy_in"] or max(most, values["min_buy_in"])
        # The host did not change the number of seats, so it shrinks to fit the game.
        if values["seats"] == self.base.seats:
            values["seats"] = min(values["seats"], *(find_game_and_limit(s)[0].max_players for s in values["games"]))
        try:
            self.settings = self.base.changed(values | {"decimals": decimals})
        except Malformed as refusal:
            self.refuse(refusal)
            return
        if self.settings.max_buy_in < self.settings.big_blind:
            self.add_error("max_buy_in", _("The largest buy-in must cover a big blind."))

    def decimals(self) -> int:
        return self.base.decimals

    def refuse(self, refusal: PokerError) -> None:
        """Shows a refusal from the engine beside its field, reworded so that it does not mention the setting's internal
        name.
        """
        field, message, context = str(refusal.context.get("field")), refusal.message, refusal.context
        if refusal.code == "too_many_players":
            message += " " + gettext("Remove someone, or choose a game and a table with room for them all.")
        elif field == "small_blind":
            message = gettext("The small blind cannot be more than the big blind.")
        elif field == "max_buy_in":
            message = gettext("The largest buy-in cannot be less than the smallest.")
        elif field == "big_blind":
            message = gettext("The big blind must be above zero.")
        elif field != "seats" and "maximum" in context:
            least, most = (format_chips(cast(int, context[bound])) for bound in ("minimum", "maximum"))
            message = gettext("Choose from %(least)s to %(most)s.") % {"least": least, "most": most}
        self.add_error(field if field in self.fields else None, message)

    @property
    def facts(self) -> str:
        """Returns JSON for the script that keeps the form's hints up to date."""
        games = {
            key: {"name": game.name, "limit": game.limit, "seats": game.max_players, "blinds": game.has_blinds}
            for key, game in GAMES.items()
        }
        return json.dumps({"games": games, "mixes": MIXES, "limits": LIMIT_NAMES, "buyIn": BUY_IN_BIG_BLINDS})

    def _games(self) -> dict[str, Any]:
        game, limit, games = (self.cleaned_data[name] for name in ("game", "limit", "games"))
        if game not in (ROTATION, DEALERS_CHOICE):
            games = MIXES.get(game) or [plain_spec(f"{game}:{limit}" if limit else game)]
        elif len(games) < 2:
            self.add_error("games", _("Choose at least two games."))
        return {"games": games, "dealers_choice": game == DEALERS_CHOICE}

    def _plain_values(self, decimals: int) -> Iterator[tuple[str, int]]:
        for name in _PLAIN:
            value, option = self.cleaned_data[name], OPTIONS[name]
            if value is None:
                yield name, getattr(self.base, name) if option.kind == "count" and not option.blank else 0
            elif option.kind == "percent":
                yield name, int(value * 100)
            elif option.kind != "amount":
                yield name, value
            elif value.scaleb(decimals) > MAX_CHIPS:
                self.add_error(name, _("That is more than %(most)s.") % {"most": format_chips(MAX_CHIPS, decimals)})
            elif value.scaleb(decimals) % 1:
                self.add_error(
                    name, _("This table's smallest chip is %(amount)s.") % {"amount": format_chips(1, decimals)}
                )
            else:
                yield name, to_chips(value, decimals)


class NewTableForm(SettingsForm):
    name = NameField()
    table_name = forms.CharField(label=_("Table name"), required=False, max_length=MAX_TABLE_NAME_LENGTH)
    is_public = switch(
        _("List it on the front page"), _("Anyone can then join. Otherwise only those with the link can.")
    )
    cents = switch(_("Count cents"), _("On by itself for blinds like 0.25/0.50. It cannot change later."))

    def __init__(self, data: Any, host_name: str | None) -> None:
        super().__init__(data, HOME_SETTINGS)
        self.fields["table_name"].widget.attrs["placeholder"] = (
            usual_table_name(host_name) if host_name else _("Named after you")
        )
        if host_name:
            del self.fields["name"]

    def clean_table_name(self) -> str:
        name = tidy_name(self.cleaned_data["table_name"])
        if not name.replace("\N{ZERO WIDTH JOINER}", "").isprintable():  # The joiner is part of many emoji.
            raise forms.ValidationError(_("A name cannot contain invisible or control characters."))
        if len(name) > MAX_TABLE_NAME_LENGTH:  # Normalising the name can make it longer.
            too_long = _("A table's name has at most %(most)s characters.")
            raise forms.ValidationError(too_long % {"most": MAX_TABLE_NAME_LENGTH})
        return name

    def title(self, host: Player) -> str:
        return self.cleaned_data["table_name"] or usual_table_name(host.username)

    def decimals(self) -> int:
        """The table counts cents if the host asks for that, or writes any amount with decimals, such as 0.5 or 1.00."""
        amounts = [self.cleaned_data[name] for name, field in self.fields.items() if isinstance(field, AmountField)]
        return 2 if self.cleaned_data["cents"] or any("." in str(amount) for amount in amounts) else 0


class ChangeForm(SettingsForm):
    """This form remembers the settings that it first showed, so that saving it does not undo a co-host's changes."""

    @property
    def shown(self) -> str:
        return signing.dumps(codec.dump(self.base), salt=__name__)

    @staticmethod
    def read_shown(text: str) -> Settings | None:
        try:
            return codec.load(Settings, signing.loads(text, salt=__name__))
        except signing.BadSignature:
            return None

    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self.settings).items() if value != getattr(self.base, name)}


def _buy_in_range(big_blind: int) -> tuple[int, int]:
    least, most = (min(count * big_blind, MAX_CHIPS) for count in BUY_IN_BIG_BLINDS)
    return least, most


def _initial(settings: Settings) -> dict[str, Any]:
    """Returns the form's initial values. Zero is shown as a blank, and so is a buy-in that follows the blinds."""
    values = {name: getattr(settings, name) for name in _PLAIN}
    for name, usual in zip(("min_buy_in", "max_buy_in"), _buy_in_range(settings.big_blind), strict=True):
        values[name] = 0 if values[name] == usual else values[name]
    initial: dict[str, Any] = {}
    for name, value in values.items():
        kind = OPTIONS[name].kind
        if kind == "amount" and (value or name in SettingsForm.up_front):
            initial[name] = format_chips(value, settings.decimals)
        elif value:
            initial[name] = Decimal(value) / 100 if kind == "percent" else value
    if mix := mix_of(settings.games, dealers_choice=settings.dealers_choice):
        return initial | {"game": mix, "games": list(settings.games)}
    game, _colon, limit = settings.games[0].partition(":")
    return initial | {"game": game, "limit": limit}
