"""A client's part in the verifiable shuffle."""

import secrets
from typing import Any

from engine.fairness.scheme import pledge_of

KEPT = 3  # Older seeds are kept, because the newest pledge may have come too late for a manifest.


class Seeds:
    def __init__(self, table: int, player: str) -> None:
        self.table, self.player = table, player
        self.unused: dict[str, str] = {}  # By pledge.
        self.witness: dict[str, str | None] = {"digest": None, "seed": None}

    def pledge(self) -> dict[str, Any]:
        seed = secrets.token_hex(32)
        pledge = pledge_of(self.table, self.player, seed)
        self.unused = dict([*self.unused.items(), (pledge, seed)][-KEPT:])
        return {"type": "seed", "pledge": pledge}

    def answer(self, frame: dict[str, Any], *, has_reconnected: bool) -> dict[str, Any] | None:
        """The message to send for a frame, if any."""
        seal = frame["view"]["seal"]
        dealt = [event["digest"] for event in frame["events"] if event["type"] == "shuffle"]
        if seal and seal["digest"] != self.witness["digest"]:
            mine = next((each["pledge"] for each in seal["manifest"]["seats"] if each["player"] == self.player), None)
            self.witness = {"digest": seal["digest"], "seed": self.unused.pop(mine or "", None)}
        elif not has_reconnected and dealt in ([], [self.witness["digest"]]):
            return None
        return self.pledge() | {"seed": self.witness["seed"] if seal else None}
