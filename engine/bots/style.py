"""What makes one bot play a little unlike the next."""

from functools import lru_cache
from random import Random
from typing import NamedTuple


class Style(NamedTuple):
    """Both fields are factors near 1."""

    looseness: float  # Scales how many hands the bot plays and how many bets it calls.
    aggression: float  # Scales how often it raises and bluffs.


@lru_cache(maxsize=256)
def style_of(player: str) -> Style:
    """A bot has the same style in every process, so that people can get to know a bot."""
    source = Random(player)
    return Style(looseness=source.uniform(0.9, 1.35), aggression=source.uniform(0.75, 1.3))
