"""The house's players. A bot knows what it has seen of this hand, and only the strong one remembers earlier hands."""

from engine.bots.decision import Decision
from engine.bots.player import decide

__all__ = ["Decision", "decide"]
