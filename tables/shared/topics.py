"""How a page away from a table learns that it should fetch its content again.

A writer names the subjects that it changed. A topic is what one kind of page shows, and it depends on some subjects.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction

from tables.models import NightId
from tables.shared import broadcast

GROUP = "changes"

PUBLIC_GAMES = "public games"  # The subject for which games the lobby lists.


def content_of(night: NightId) -> str:
    """The subject for a game's ledger, and for all that a tournament's pages show."""
    return f"content {night}"


def listing_of(night: NightId) -> str:
    """The subject for a game's row in the lobby."""
    return f"listing {night}"


def claims_of(night: NightId) -> str:
    """The subject for who asks for their place back in a game."""
    return f"claims {night}"


def games_of(player_id: int) -> str:
    """The subject for which games are a player's own."""
    return f"games {player_id}"


def changed(*subjects: str) -> None:
    """Tells every web process, once the transaction in progress has committed."""
    if subjects:
        transaction.on_commit(lambda: broadcast.to_site({"type": "changed", "subjects": list(subjects)}, GROUP))


class Reading(NamedTuple):
    facts: object  # Compared with the last reading, to find a change whose broadcast was lost. It is never sent.
    subjects: Collection[str]


@dataclass(frozen=True)
class Topic:
    name: str  # Pages that follow the same name share its readings.
    read: Callable[[], Reading]
    gap_seconds: float  # The least time between two changes that pages are told of.
    check_seconds: float = 10  # The topic is read this often if no broadcast comes.
    pages_a_second: int = 20  # How many pages one process tells each second, since each of them then fetches.
