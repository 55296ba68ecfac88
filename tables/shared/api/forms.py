"""Checking a request's body with the form of the page that does the same job, so that both keep the same rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine.catalog import MIXES
from engine.errors import Malformed
from engine.table.settings import MAX_GAMES
from engine.table.state import BotLevel
from tables.shared.games import plain_spec


@dataclass(frozen=True)
class NewGame:
    """What the bodies that open a table and a tournament have in common."""

    name: str = ""
    public: bool = False
    game: str | None = None
    games: tuple[str, ...] | None = None
    decimals: int = 0
    bots: int = 0
    bot_level: BotLevel = "normal"

    def __post_init__(self) -> None:
        if self.decimals not in (0, 2):
            raise bad_setting("decimals", _("Choose 0 or 2."))
        if self.game is not None and self.games is not None:
            raise bad_setting("games", _("Give either game or games."))
        if self.games is not None and not 1 <= len(self.games) <= MAX_GAMES:
            raise bad_setting("games", _("List from 1 to %(most)s games.") % {"most": MAX_GAMES})

    @property
    def specs(self) -> list[str]:
        """The games to play, as the forms name them."""
        game = "holdem" if self.game is None else self.game
        return [plain_spec(spec) for spec in self.games or MIXES.get(game.strip().lower()) or (game,)]

    def check_bots(self, most: int) -> None:
        if not 0 <= self.bots <= most:
            raise bad_setting("bots", _("Choose from 0 to %(most)s.") % {"most": most}, minimum=0, maximum=most)


def as_typed(values: Mapping[str, Any]) -> dict[str, Any]:
    """A form's fields read numbers as text. None is left out."""
    return {
        name: value if isinstance(value, bool | list) else str(value)
        for name, value in values.items()
        if value is not None
    }


def require_valid(form: forms.Form, keys: Mapping[str, str]) -> None:
    """Raises the form's first error. `keys` has the body's name for each field that the form calls something else."""
    for field, messages in form.errors.items():
        raise bad_setting(keys.get(field, field), " ".join(map(str, messages)))


def bad_setting(field: str, message: str, **context: object) -> Malformed:
    return Malformed("bad_setting", f"{field}: {message}", field=field, **context)
