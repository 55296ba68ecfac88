"""A legal action from a view, at random. A six-handed hand of hold'em takes about 16, and most see a showdown."""

import random
from typing import Any

# How likely each legal action is. Any other, such as showing or bringing in, has the weight 1.
WEIGHTS = {"fold": 4, "check": 7, "call": 5, "bet": 3, "raise": 1}


def act(view: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    """The socket command, without its id, for a viewer whose turn it is."""
    legal = view["me"]["legal"]
    offered = [action for action in legal["actions"] if action != "fold" or "check" not in legal["actions"]]
    (action,) = rng.choices(offered, [WEIGHTS.get(action, 1) for action in offered])
    command = {"type": "act", "hand": view["hand"]["number"], "turn": view["turn"]["id"], "action": action}
    if action in ("bet", "raise"):
        command["amount"] = rng.randint(legal["min_to"], min(legal["max_to"], 2 * legal["min_to"]))
    elif action == "discard":
        command["cards"] = rng.sample(view["me"]["cards"], rng.randint(legal["min_discards"], legal["max_discards"]))
    return command
