"""Fields that take less room than Django's own, for tables that grow with every hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.db import models

from tables.models.players import Player

if TYPE_CHECKING:
    _PlayerKey = models.ForeignKey[Player, Player]
    _TextField = models.Field[str, str]
else:
    _PlayerKey = models.ForeignKey
    _TextField = models.Field


class NarrowPlayerKey(_PlayerKey):
    """A player's id in four bytes."""

    def db_type(self, connection: Any) -> str:
        return "integer"


class CodedField(_TextField):
    """One of some known words, stored as its place among them. Stored rows depend on the order, so only ever append."""

    def __init__(self, words: Sequence[str] = (), **options: Any) -> None:
        self.words, self.codes = words, {word: code for code, word in enumerate(words)}
        super().__init__(**options)

    def db_type(self, connection: Any) -> str:
        return "smallint"

    def get_prep_value(self, value: str) -> int | None:
        """An unknown word matches no row, and cannot be stored."""
        return self.codes.get(value)

    def from_db_value(self, code: int, *_: Any) -> str:
        return self.words[code]
