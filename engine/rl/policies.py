"""A policy that was trained in the environment, as a player for a table, a match or a site."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from engine.bots.decision import Decision
from engine.bots.levels import bot
from engine.errors import Malformed
from engine.hand import Legal
from engine.library.views import SeenEvent, View
from engine.rl.actions import Actions
from engine.rl.observations import Layout, Observer

Policy = Callable[[dict[str, Any]], SupportsIndex]

_CALLER = bot("call")


class PolicyPlayer:
    def __init__(self, policy: Policy, layout: Layout, actions: Actions) -> None:
        self.__wrapped__, self.__name__ = policy, getattr(policy, "__name__", "policy")
        self._layout, self._actions = layout, actions

    def __call__(self, view: View, events: Sequence[SeenEvent]) -> dict[str, Any]:
        game, players = self._layout.game.key, self._layout.players
        if not events or events[0]["type"] != "hand_start":
            raise Malformed("unfinished_hand", "A policy needs the hand's events from its hand_start.")
        if (view["game"], len(events[0]["players"])) != (game, players):
            raise Malformed("bad_player", f"This policy plays only {game} for {players} players.")
        if not view["legal"] or not {"fold", "bring_in", "discard"} & {*view["legal"]["actions"]}:
            return _CALLER(view, events)  # The environment has no votes and no shows.
        legal = Legal(**view["legal"] | {"actions": tuple(view["legal"]["actions"])})
        observer = Observer(self._layout, events[0])
        observer.add(events)
        me = observer.numbers[view["players"][view["turn"]]["seat"]]
        choices = self._actions.choices(legal, observer.pot, observer.bets[me], view["limit"])
        action = self.__wrapped__(
            {"observation": observer.observation(me, legal.call), "action_mask": choices[2].copy()}
        )
        return Decision(*self._actions.move(action, choices, observer, me)).as_arguments()
