"""What the forms for a table and for a tournament have in common."""

from typing import Any

from django import forms

from engine.table.settings import MAX_GAMES

STARTER_MIX = ["holdem", "omaha"]


class ListWidget(forms.SelectMultiple):
    """A list of games. The template draws one select for each game, and blank ones are ignored."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [spec for spec in super().value_from_datadict(data, files, name) or () if spec]


class GameForm(forms.Form):
    """The base of the table and tournament forms. It shows the `up_front` fields, folds the rest away, and lists a
    rotation's games.
    """

    up_front: frozenset[str]

    @property
    def has_folded_errors(self) -> bool:
        return bool(self.errors.keys() - self.up_front - {"__all__"})

    @property
    def game_rows(self) -> list[str]:
        return [*(self["games"].value() or STARTER_MIX)[:MAX_GAMES], ""]
