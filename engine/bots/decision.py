"""A bot's answer."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from engine.cards import Cards
from engine.hand import ActionKind
from engine.library.views import SeenEvent, View

Player = Callable[[View, list[SeenEvent]], Mapping[str, Any]]
"""Takes its own view and the hand's events, and returns the arguments of `Table.act`."""


class Decision(NamedTuple):
    """The fields of the same names in `commands.Act`."""

    action: ActionKind
    amount: int | None = None
    cards: Cards | None = None

    def as_arguments(self) -> dict[str, Any]:
        """For `Table.act`, and ready for JSON."""
        arguments: dict[str, Any] = {"action": self.action}
        if self.amount is not None:
            arguments["amount"] = self.amount
        if self.cards is not None:
            arguments["cards"] = list(self.cards)
        return arguments


Strategy = Callable[[View, Sequence[SeenEvent], Random], Decision]
