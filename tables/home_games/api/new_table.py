"""The body of a request to open a table, and its translation for the host's form."""

from dataclasses import dataclass, field, make_dataclass
from decimal import Decimal
from typing import Any

from engine.amounts import format_chips
from tables.home_games.forms import HOME_SETTINGS, NewTableForm
from tables.shared.api.forms import NewGame, as_typed, require_valid
from tables.shared.games import DEALERS_CHOICE, ROTATION
from tables.shared.table_options import OPTIONS


@dataclass(frozen=True)
class TableTerms(NewGame):
    brisk: bool = False


# It has a field for each table option, so a new option needs no entry here.
NewTable: type[TableTerms] = make_dataclass(
    "NewTable",
    [(name, (bool if each.kind == "switch" else int) | None, field(default=None)) for name, each in OPTIONS.items()],
    bases=(TableTerms,),
    frozen=True,
)


def valid_form(body: TableTerms, host_name: str) -> NewTableForm:
    """Raises `Malformed`. What the body leaves out is as on the page."""
    options = {name: value for name in OPTIONS if (value := getattr(body, name)) is not None}
    options.setdefault("big_blind", 2 * options.get("small_blind", 0) or HOME_SETTINGS.big_blind)
    options.setdefault("small_blind", options["big_blind"] // 2)
    typed = {name: _written(name, value, body.decimals) for name, value in options.items()}
    typed |= {"table_name": body.name, "is_public": body.public, "cents": body.decimals > 0}
    specs = body.specs
    if options.get("dealers_choice") or len(specs) > 1:
        typed |= {"game": DEALERS_CHOICE if options.get("dealers_choice") else ROTATION, "games": specs}
    else:
        typed["game"], _, typed["limit"] = specs[0].partition(":")
    form = NewTableForm(as_typed({**NewTableForm(None, host_name).initial, **typed}), host_name)
    require_valid(form, {"table_name": "name"})
    form.settings = form.settings.changed({"brisk": body.brisk})
    body.check_bots(form.settings.seats)
    return form


def _written(name: str, value: int, decimals: int) -> Any:
    match OPTIONS[name].kind:
        case "amount":
            return format_chips(value, decimals)
        case "percent":
            HOME_SETTINGS.changed({name: value})  # The form would give its bounds in percent.
            return Decimal(value) / 100
    return value
