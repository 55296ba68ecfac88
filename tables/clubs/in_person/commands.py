"""What a host asks to record, and the step that it becomes."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Command:
    act: str
    id: str  # The page makes it up. A command that is sent twice is carried out once.
    seen: int  # The version of the game that the host was looking at.
    member: int | None = None
    name: str = ""  # Names the player if `member` does not. A new name becomes a member.
    cents: int | None = None
    is_forgotten: bool = False  # The buy-in was made before the player cashed out.
    winners: tuple[int, ...] = ()  # Who knocked the player out.
    is_tied: bool = False  # They went out in the same hand as the last player to go out, with the same stack.
    anyway: bool = False  # The host sells something although its time has passed.
    shares: tuple[tuple[int, int, int], ...] = ()  # For a deal: each member, their stack and their share.


class NewStep(NamedTuple):
    kind: str
    member: int | None
    facts: dict[str, Any]
