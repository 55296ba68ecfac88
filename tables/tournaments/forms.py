"""The form that opens a tournament."""

import json
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from engine.amounts import format_chips, format_number, to_chips
from engine.catalog import MIXES, find_game_and_limit
from engine.errors import Malformed, PokerError
from engine.tournament import Format, Level
from engine.tournament.format import MAX_ENTRANTS
from engine.tournament.pasting import read_payouts, read_structure, write_structure
from engine.tournament.presets import PRESETS
from engine.variants import MAX_SEATS
from tables.models import Player, Tournament
from tables.models.names import tidy_name
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.shared.fields import AmountField, CountField, NameField, switch
from tables.shared.game_form import GameForm, ListWidget
from tables.shared.games import DEALERS_CHOICE, ROTATION, Choices, game_choices, spec_choices
from tables.shared.usual_names import usual_tournament_name
from tables.tournaments.actions.opening import open_tournament
from tables.tournaments.queries.structures import OfferedStructure, offered_structures

CUSTOM = "custom"
USUAL_PRESET = "turbo"
USUAL_SEATS = 8
USUAL_REBUY_LEVELS = 4
FURTHEST_START = timedelta(days=366)

_STARTS = [
    ("host", gettext_lazy("When I say")),
    ("full", gettext_lazy("When full")),
    ("time", gettext_lazy("At a time")),
]
_KINDS = [
    (Tournament.Kind.HOME, gettext_lazy("Settled up afterwards")),
    (Tournament.Kind.HOUSE, gettext_lazy("Chips from wallets")),
]
PRICES = ("buy_in", "bounty", "add_on_price")
_COUNTS = (
    *("starting_stack", "min_entrants", "max_entrants", "late_levels", "re_entries", "rebuys", "rebuy_levels"),
    *("add_on_chips", "hands_per_game", "action_seconds"),
)


def _games() -> Choices:
    """Returns the choice of games: the mixes, and then every game at every limit."""
    group, mixes = next((group, games) for group, games in game_choices() if ROTATION in dict(games))
    first, second, *rest = spec_choices()
    return [first, second, (group, [mix for mix in mixes if mix[0] != DEALERS_CHOICE]), *rest]


def _written_split(split: tuple[int, ...]) -> str:
    shares = [format_number(Decimal(share) / 100) for share in split]
    return ("; " if any("," in share for share in shares) else ", ").join(shares)


def _as_typed(tournament: Tournament, offers: dict[str, OfferedStructure]) -> dict[str, Any]:
    """What a host would have typed to open this tournament."""
    rules = tournament.format
    structures = {(offer.levels, offer.big_blind_ante): key for key, offer in offers.items()}
    structure = structures.get((rules.levels, rules.big_blind_ante), CUSTOM)
    mix = next((key for key, games in MIXES.items() if games == rules.games), ROTATION)
    typed = {name: getattr(rules, name) or None for name in (*_COUNTS, "seats", "time_bank_seconds", "big_blind_ante")}
    typed |= {name: format_chips(getattr(rules, name), rules.decimals) for name in PRICES}
    typed |= {
        "title": tournament.name,
        "kind": tournament.kind,
        "is_public": tournament.is_public,
        "game": mix if rules.games[1:] else rules.games[0],
        "games": list(rules.games) if rules.games[1:] else None,
        "start": "time" if tournament.starts_at else "full" if rules.sit_and_go else "host",
        "starts_at": tournament.starts_at and f"{tournament.starts_at:%Y-%m-%dT%H:%M}",
        "structure": structure,
        "levels": write_structure(rules.levels),
        "rebuy_levels": rules.rebuy_levels or rules.add_on_level or None,
        "split": _written_split(rules.split),
    }
    if rules.sit_and_go:
        typed |= {"players": rules.max_entrants, "max_entrants": None}
    if structure in offers and offers[structure].starting_stack == rules.starting_stack:
        typed["starting_stack"] = None  # It follows the structure if the host picks another.
    if not rules.add_on_chips:
        typed["add_on_price"] = None
    return typed | ({} if rules.bounty else {"bounty": None})


class StackField(CountField):
    """A number of tournament chips, which may be typed like an amount."""

    def clean(self, value: Any) -> Any:
        amount = AmountField("").to_python(value)
        return super().clean("" if amount is None else str(amount))


class TournamentForm(GameForm):
    """Most fields have the names of the fields of the engine's `Format`. A valid form has `rules`."""

    up_front = frozenset({"name", "game", "games", "buy_in", "start", "starts_at", "players", "structure", "levels"})

    name = NameField()
    game = forms.ChoiceField(label=gettext_lazy("Game"), choices=_games)
    games = forms.MultipleChoiceField(choices=spec_choices, required=False, widget=ListWidget)
    buy_in = AmountField(gettext_lazy("Buy-in"), pgettext_lazy("price", "Free"))
    players = CountField(gettext_lazy("Players"))
    start = forms.ChoiceField(label=gettext_lazy("It starts"), choices=_STARTS, widget=forms.RadioSelect)
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Date and time"), required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    minutes_east = forms.IntegerField(required=False, min_value=-1440, max_value=1440, widget=forms.HiddenInput)
    structure = forms.ChoiceField()
    levels = forms.CharField(
        label=gettext_lazy("Levels"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    big_blind_ante = switch(
        gettext_lazy("Big blind ante"), gettext_lazy("The big blind alone pays the ante, once for the table.")
    )
    plays = switch(gettext_lazy("I am playing too"))

    title = forms.CharField(label=gettext_lazy("Tournament name"), required=False, max_length=MAX_TABLE_NAME_LENGTH)
    is_public = switch(
        gettext_lazy("List it on the front page"),
        gettext_lazy("Anyone can then register. Otherwise only those with the link can."),
    )
    kind = forms.ChoiceField(label=gettext_lazy("Buy-ins and prizes"), choices=_KINDS, required=False)
    starting_stack = StackField(gettext_lazy("Starting stack"))
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Seats a table"),
        required=False,
        coerce=int,
        choices=[(n, n) for n in range(2, MAX_SEATS + 1)],
    )
    hands_per_game = CountField(gettext_lazy("Hands a game"), gettext_lazy("One orbit"))
    min_entrants = CountField(gettext_lazy("Fewest entrants"), "2")
    max_entrants = CountField(gettext_lazy("Most entrants"))
    late_levels = CountField(gettext_lazy("Through level"), pgettext_lazy("late registration", "Closed"))
    re_entries = CountField(gettext_lazy("Re-entries each"), gettext_lazy("None"))
    rebuys = CountField(gettext_lazy("Rebuys each"), gettext_lazy("None"))
    rebuy_levels = CountField(gettext_lazy("Last level"), str(USUAL_REBUY_LEVELS))
    add_on_chips = StackField(gettext_lazy("Add-on chips"), gettext_lazy("None"))
    add_on_price = AmountField(gettext_lazy("Add-on price"), gettext_lazy("The buy-in"))
    bounty = AmountField(
        gettext_lazy("Knockout bounty"),
        gettext_lazy("None"),
        gettext_lazy("Added to each entry, and won by whoever knocks that player out."),
    )
    split = forms.CharField(
        label=gettext_lazy("Prize split"),
        required=False,
        max_length=2_000,
        help_text=gettext_lazy("Percent by place, like 50, 30, 20."),
        widget=forms.TextInput({"placeholder": gettext_lazy("By the size of the field"), "autocomplete": "off"}),
    )
    action_seconds = CountField(gettext_lazy("Seconds to act"), str(Format.action_seconds))
    time_bank_seconds = CountField(gettext_lazy("Time bank"), gettext_lazy("None"))

    def __init__(self, data: Any, host_name: str | None, editing: Tournament | None = None) -> None:
        self.offers, self.editing = offered_structures(), editing
        initial = {"buy_in": Format.buy_in, "players": 8, "start": "host", "structure": USUAL_PRESET, "plays": True}
        initial |= {"seats": USUAL_SEATS, "late_levels": 4, "time_bank_seconds": Format.time_bank_seconds}
        initial |= {"levels": write_structure(PRESETS[USUAL_PRESET].levels), "big_blind_ante": True}
        super().__init__(data, initial=initial | _as_typed(editing, self.offers) if editing else initial)
        # The ledger holds what has been paid in these units, so they can no longer change.
        self.paid_decimals = editing.format.decimals if editing and editing.transfers.exists() else None
        self.fields["kind"].disabled = self.paid_decimals is not None
        self.fields["structure"] = forms.ChoiceField(choices=[(key, key) for key in (*self.offers, CUSTOM)])
        self.fields["title"].widget.attrs["placeholder"] = (
            usual_tournament_name(host_name) if host_name else _("Named after you")
        )
        self.fields["max_entrants"].widget.attrs["placeholder"] = format_chips(MAX_ENTRANTS)
        if host_name:
            del self.fields["name"]

    def open_for(self, host: Player) -> Tournament:
        chosen = self.cleaned_data
        where = {option: chosen[option] for option in ("kind", "is_public", "starts_at")}
        return open_tournament(host, chosen["title"] or usual_tournament_name(host.username), self.rules, **where)

    def clean_title(self) -> str:
        title = tidy_name(self.cleaned_data["title"])
        if not title.replace("\N{ZERO WIDTH JOINER}", "").isprintable() or len(title) > MAX_TABLE_NAME_LENGTH:
            message = _("A name has at most %(count)s characters, all of them visible.")
            raise forms.ValidationError(message % {"count": MAX_TABLE_NAME_LENGTH})
        return title

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or Tournament.Kind.HOME

    def clean_split(self) -> tuple[int, ...]:
        try:
            return read_payouts(self.cleaned_data["split"])
        except Malformed as refusal:
            raise forms.ValidationError(refusal.message) from None

    def clean(self) -> None:
        if self.errors:
            return
        self.cleaned_data["starts_at"] = self._start_time()
        try:
            rules = Format(**self._structure() | self._tables() | self._prices() | self._counts())
        except Malformed as refusal:
            self.refuse(refusal)
        else:
            self.rules = rules

    def refuse(self, refusal: PokerError) -> None:
        """Shows a refusal from the engine beside its field, reworded so that it does not mention the setting's internal
        name.
        """
        context, message = refusal.context, refusal.message
        field = str(context.get("field", "levels" if isinstance(refusal, Malformed) else None))
        if field == "late_levels" and self.cleaned_data.get("re_entries") and not self.cleaned_data.get(field):
            message = _("Re-entry needs late registration.")
        elif field != "seats" and "minimum" in context:
            decimals = self._decimals() if field in PRICES else 0
            least, most = (format_chips(int(str(context[end])), decimals) for end in ("minimum", "maximum"))
            message = _("Choose from %(least)s to %(most)s.") % {"least": least, "most": most}
        if field == "max_entrants" and self.cleaned_data["start"] == "full":
            field = "players"
        self.add_error(field if field in self.fields else None, message)

    @property
    def presets(self) -> str:
        """Returns the preset structures for the level editor, which starts from the one last chosen."""
        rows = {key: {"stack": p.starting_stack, "rows": write_structure(p.levels)} for key, p in self.offers.items()}
        return json.dumps(rows)

    def _start_time(self) -> datetime | None:
        """Converts the start time to UTC, using the offset that the browser reports for that day."""
        chosen, now = self.cleaned_data, timezone.now()
        if chosen["start"] != "time":
            return None
        east = timedelta(minutes=chosen["minutes_east"] or 0)
        if chosen["starts_at"] is None or not now + east < chosen["starts_at"] < now + east + FURTHEST_START:
            self.add_error("starts_at", _("Choose a time that is still to come, within a year."))
            return None
        starts_at: datetime = chosen["starts_at"] - east
        return starts_at

    def _structure(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if offer := self.offers.get(chosen["structure"]):
            return {name: getattr(offer, name) for name in ("levels", "starting_stack", "big_blind_ante")}
        levels: tuple[Level, ...] = read_structure(chosen["levels"]).levels
        return {"levels": levels, "big_blind_ante": chosen["big_blind_ante"]}

    def _tables(self) -> dict[str, Any]:
        game, seats = self.cleaned_data["game"], self.cleaned_data["seats"] or USUAL_SEATS
        games = tuple(self.cleaned_data["games"] if game == ROTATION else MIXES.get(game, [game]))
        if game == ROTATION and len(games) < 2:
            raise Malformed("bad_setting", _("Choose at least two games."), field="games")
        if seats == USUAL_SEATS:  # The host did not change the number of seats, so it shrinks to fit the game.
            seats = min(seats, *(find_game_and_limit(spec)[0].max_players for spec in games))
        return {"games": games, "seats": seats, "time_bank_seconds": self.cleaned_data["time_bank_seconds"] or 0}

    def _decimals(self) -> int:
        """A home tournament counts cents if any price is written with decimals, such as 20.00. Wallets hold only whole
        chips.
        """
        if self.paid_decimals is not None:
            return self.paid_decimals
        is_home = self.cleaned_data["kind"] == Tournament.Kind.HOME
        return 2 if is_home and any("." in str(self.cleaned_data.get(name)) for name in PRICES) else 0

    def _prices(self) -> dict[str, Any]:
        chosen, prices = self.cleaned_data, {}
        if chosen["add_on_price"] is None and chosen["add_on_chips"]:
            chosen["add_on_price"] = chosen["buy_in"]
        for name in PRICES:
            try:
                prices[name] = to_chips(chosen[name] or Decimal(0), self._decimals())
            except Malformed:
                is_home = chosen["kind"] == Tournament.Kind.HOME
                why = (
                    _("Entries were paid in whole amounts, so prices stay whole.")
                    if is_home
                    else _("Wallets hold whole chips only.")
                )
                raise Malformed("bad_setting", why, field=name) from None
        return prices | {"decimals": self._decimals(), "split": chosen["split"]}

    def _counts(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        counts = {name: chosen[name] for name in _COUNTS if chosen[name] is not None}
        if chosen["rebuys"] or chosen["add_on_chips"]:
            counts.setdefault("rebuy_levels", USUAL_REBUY_LEVELS)
        if chosen["start"] == "full":
            counts |= {"sit_and_go": True, "min_entrants": 2, "max_entrants": chosen["players"] or 0}
            if not chosen["re_entries"]:
                counts["late_levels"] = 0
        return counts
