"""The body of a request to open a tournament, and its translation for the host's form."""

from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, Literal

from django.utils.translation import gettext as _

from engine.amounts import format_chips
from engine.tournament import Format, Level
from engine.tournament.pasting import write_structure
from tables.accounts.actions.players import BOT_NAMES
from tables.shared.api.forms import NewGame, as_typed, bad_setting, require_valid
from tables.shared.games import ROTATION
from tables.tournaments.forms import CUSTOM, PRICES, TournamentForm


@dataclass(frozen=True)
class _SameAsOnTheForm:
    kind: Literal["home", "house"] = "home"
    structure: str | None = None
    big_blind_ante: bool | None = None
    starting_stack: int | None = None
    seats: int | None = None
    hands_per_game: int | None = None
    action_seconds: int | None = None
    time_bank_seconds: int | None = None
    starts_at: str | None = None
    min_entrants: int | None = None
    max_entrants: int | None = None
    late_levels: int | None = None
    re_entries: int | None = None
    rebuys: int | None = None
    rebuy_levels: int | None = None
    add_on_chips: int | None = None


@dataclass(frozen=True)
class NewTournament(_SameAsOnTheForm, NewGame):
    levels: tuple[Level, ...] | None = None
    sit_and_go: bool = False
    buy_in: int = Format.buy_in
    bounty: int = 0
    add_on_price: int | None = None
    split: tuple[int, ...] = ()


def valid_form(body: NewTournament, host_name: str) -> TournamentForm:
    """Raises `Malformed`. What the body leaves out is as on the page."""
    blank = TournamentForm(None, host_name)
    _check_choices(body, blank)
    specs = body.specs
    typed: dict[str, Any] = {field.name: getattr(body, field.name) for field in fields(_SameAsOnTheForm)}
    typed |= {name: format_chips(price, body.decimals) for name in PRICES if (price := getattr(body, name)) is not None}
    typed |= {
        "title": body.name,
        "is_public": body.public,
        "game": ROTATION if specs[1:] else specs[0],
        "games": specs,
        "start": "full" if body.sit_and_go else "host" if body.starts_at is None else "time",
        "players": body.max_entrants,
        "split": " ".join(f"{Decimal(share) / 100}%" for share in body.split),
    }
    if body.levels is not None:
        typed |= {"structure": CUSTOM, "levels": write_structure(body.levels)}
    form = TournamentForm(as_typed(blank.initial) | as_typed(typed), host_name)
    require_valid(form, {"title": "name", "players": "max_entrants"})
    body.check_bots(min(len(BOT_NAMES), form.rules.max_entrants))
    return form


def _check_choices(body: NewTournament, blank: TournamentForm) -> None:
    """Refuses what the page's controls cannot express, and the form would therefore pass over."""
    if body.structure is not None and body.structure not in blank.offers:
        raise bad_setting("structure", _("Choose one of %(names)s.") % {"names": ", ".join(blank.offers)})
    if body.structure is not None and body.levels is not None:
        raise bad_setting("levels", _("Give either a structure or levels."))
    if body.big_blind_ante is not None and body.levels is None:
        raise bad_setting("big_blind_ante", _("This goes with levels of your own."))
    if body.sit_and_go and body.starts_at is not None:
        raise bad_setting("starts_at", _("A sit-and-go starts when it is full."))
    if body.decimals and body.kind == "house":
        raise bad_setting("decimals", _("Wallets hold whole chips only."))
    Format((Level(1, 2, 0, 60),), split=body.split)  # The form guesses at what people mean by a split.
