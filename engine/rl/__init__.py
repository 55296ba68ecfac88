"""The PettingZoo environment. docs/environment.md describes it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from engine.library.arguments import Options

if TYPE_CHECKING:
    from engine.rl.environment import PokerEnv


def env(
    game: str = "holdem",
    players: int = 2,
    *,
    blinds: Sequence[int] = (5, 10),
    stacks: int | Sequence[int] | None = None,
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> "PokerEnv":
    """A PettingZoo AEC environment, in which an episode is one hand and a reward is the big blinds won in it."""
    try:
        from engine.rl.environment import PokerEnv
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
            raise
        message = "engine.env needs PettingZoo. Install the engine with its extra `rl`, or run: pip install pettingzoo"
        raise ModuleNotFoundError(message, name=error.name) from error
    return PokerEnv(game, players, blinds, stacks, render_mode, options)
