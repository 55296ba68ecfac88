"""One hand, from the forced bets to the payout: `apply(hand, action) -> hand, events`."""

from engine.events import PostKind
from engine.hand.audit import audit
from engine.hand.forced_bets import Opening, Post, start
from engine.hand.legal import Legal, legal
from engine.hand.pots import pots
from engine.hand.reducer import apply
from engine.hand.state import Action, ActionKind, Hand, Player, Rake, Rules

__all__ = [
    "Action",
    "ActionKind",
    "Hand",
    "Legal",
    "Opening",
    "Player",
    "Post",
    "PostKind",
    "Rake",
    "Rules",
    "apply",
    "audit",
    "legal",
    "pots",
    "start",
]
