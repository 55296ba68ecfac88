"""The players that `engine.bot` gives. To add one, write its strategy and list it in `LEVELS`."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import Any

from engine.bots import baselines, moves
from engine.bots.decision import Decision, Strategy
from engine.bots.player import choose
from engine.bots.situation import read_with_events
from engine.bots.strong.player import Strong
from engine.bots.style import Style
from engine.errors import Illegal, Malformed
from engine.library.arguments import read_seed
from engine.library.views import SeenEvent, View

_USUAL_STYLE = Style(looseness=1.1, aggression=1.05)  # The middle of the house bots' styles.
_LOOSE_AND_PASSIVE = Style(looseness=2.0, aggression=0.4)
_CARELESS_CALLS = 0.3


def normal(view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
    return choose(read_with_events(view, events), _USUAL_STYLE, rng)


def easy(view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
    """A beginner, who plays too many hands, and often checks or calls without a thought unless much is at stake."""
    spot = read_with_events(view, events)
    if "fold" in spot.legal.actions and 4 * spot.legal.call < spot.stack and rng.random() < _CARELESS_CALLS:
        return moves.check_or_call(spot)
    return choose(spot, _LOOSE_AND_PASSIVE, rng)


LEVELS: dict[str, Strategy] = {
    "easy": easy,
    "normal": normal,
    "strong": Strong(otherwise=normal),
    "random": baselines.at_random,
    "call": baselines.always_call,
    "raise": baselines.always_raise,
    "fold": baselines.always_fold,
}
_OTHER_NAMES = {"caller": "call", "checkcall": "call", "callingstation": "call", "raiser": "raise", "folder": "fold"}


@dataclass(frozen=True)
class Bot:
    level: str
    rng: Random = field(repr=False)
    strategy: Strategy = field(repr=False)

    def __call__(self, view: View, events: Sequence[SeenEvent] = ()) -> dict[str, Any]:
        if not view["legal"]:
            raise Illegal("no_turn", "A bot needs the view of the player to act, as in table.view(table.turn).")
        return self.strategy(view, events, self.rng).as_arguments()


def bot(level: str = "normal", seed: int | str | None = None) -> Bot:
    """A player of every game: `table.act(**player(table.view(name), table.events(name)))`.

    The levels are "easy", "normal" and "strong", and the baselines are "random", "call", "raise" and "fold".
    """
    name = _read_level(level)
    return Bot(name, Random(read_seed(seed)), deepcopy(LEVELS[name]))  # Each strong bot has a memory of its own.


def _read_level(level: object) -> str:
    """Reads "Always Call", "always_call" and "caller" alike."""
    name = re.sub(r"[\s_/-]", "", level.lower()).removeprefix("always") if isinstance(level, str) else ""
    name = _OTHER_NAMES.get(name, name)
    if name not in LEVELS:
        raise Malformed("unknown_bot", f"There is no bot called {level!r:.40}. The bots are: {', '.join(LEVELS)}.")
    return name
