"""Players with no judgement, to measure others against."""

from collections.abc import Sequence
from random import Random

from engine.bots.decision import Decision
from engine.hand import ActionKind
from engine.library.views import SeenEvent, View

# One of these is legal at every turn.
_STAYING_IN: tuple[ActionKind, ...] = ("check", "call", "bring_in", "discard", "run_once", "muck")


def always_call(view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
    """It stands pat in a draw. Where it must discard, the cards that were dealt first go."""
    legal = view["legal"]
    action = next(action for action in _STAYING_IN if action in legal["actions"])
    return Decision(action, cards=_cards(view)[: legal["min_discards"]] if action == "discard" else None)


def always_raise(view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
    """It bets or raises the least that it may."""
    legal = view["legal"]
    return Decision(legal["actions"][-1], legal["min_to"]) if legal["min_to"] else always_call(view, events, rng)


def always_fold(view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
    """It folds even when a check is free."""
    return Decision("fold") if "fold" in view["legal"]["actions"] else always_call(view, events, rng)


def at_random(view: View, events: Sequence[SeenEvent], rng: Random) -> Decision:
    """Each legal action is as likely as any other, and then each size or number of discards."""
    legal = view["legal"]
    action = rng.choice(legal["actions"])
    if action in ("bet", "raise"):
        sizes = legal["min_to"], legal["max_to"]
        return Decision(action, rng.choice(sizes) if view["limit"] == "fixed-limit" else rng.randint(*sizes))
    if action == "discard":
        count = rng.randint(legal["min_discards"], legal["max_discards"])
        return Decision(action, cards=tuple(rng.sample(_cards(view), count)))
    return Decision(action)


def _cards(view: View) -> tuple[str, ...]:
    return tuple(view["players"][view["turn"]]["cards"])
