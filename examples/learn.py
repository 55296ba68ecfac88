"""Learns heads-up limit hold'em against a bot, and measures what it learned: `python -m examples.learn`.

The method is Q-learning. For each kind of spot, a table holds the big blinds that a call and a raise go on to win. A
fold wins nothing more, so its value stays at 0.
"""

import argparse
from collections import defaultdict
from typing import Any

import numpy as np

import engine

GAME, STACK = "holdem:fixed-limit", 100
FOLD, CALL, RAISE = range(3)

Observation = dict[str, Any]


class Learner:
    def __init__(self, parts: dict[str, slice]) -> None:
        self.parts = parts
        self.table: defaultdict[tuple[int, ...], Any] = defaultdict(lambda: np.zeros((2, 3)))

    def spot(self, seen: Observation) -> Any:
        """Each action's value, and its count of tries. A spot is the street, the betting in it and a rough strength."""
        part = {name: seen["observation"][where] for name, where in self.parts.items()}
        mine, board = part["cards"].reshape(13, 4), part["board"].reshape(13, 4)  # By rank, then suit.
        (ranks, suits), street = np.nonzero(mine), int(part["street"].argmax())
        matches, suited = (mine + board).sum(axis=1)[ranks], (mine + board).sum(axis=0)[suits].max()
        if suited >= 5 or matches.max() >= 3 or (matches.min() == 2 and ranks[0] != ranks[1]):
            strength = 9
        elif matches.max() == 2:  # A pair, by how many ranks on the board are above it.
            strength = 8 - min(int(board[ranks[matches == 2].max() + 1 :].any(axis=1).sum()), 2)
        else:
            strength = 5 if suited == 4 and street < 3 else int(ranks.sum()) // 5
        return self.table[street, min(int(part["raises"].reshape(2, -1)[1, street]), 2), strength]

    def __call__(self, seen: Observation) -> int:
        """The policy. Of actions that look equal it takes the call, so it starts as a calling station."""
        values = self.spot(seen)[0]
        return max((action for action in (CALL, RAISE, FOLD) if seen["action_mask"][action]), key=values.__getitem__)


def train(learner: Learner, level: str, hands: int, seed: int) -> None:
    env, opponent, rng = engine.env(GAME), engine.bot(level, seed), np.random.default_rng(seed)
    for hand in range(hands):
        env.reset(seed=None if hand else seed)
        last = None
        for agent in env.agent_iter():
            seen, reward, is_over, _, _ = env.last()
            if agent == "player_1":
                env.step(None if is_over else opponent(env.table.view(agent), env.table.events(agent)))
                continue
            spot, best = learner.spot(seen), FOLD if is_over else learner(seen)
            stack = STACK + reward if is_over else seen["observation"][learner.parts["stacks"]][0]
            if last:
                (values, tries), action, stack_before = last
                tries[action] += 1
                values[action] += (stack - stack_before + spot[0, best] - values[action]) / tries[action] ** 0.8
            action = (
                best if rng.random() > 0.4 else int(rng.choice((CALL, RAISE))) if seen["action_mask"][RAISE] else CALL
            )
            last = spot, action, stack
            env.step(None if is_over else action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", default="raise", metavar="LEVEL")
    parser.add_argument("--train", type=int, default=20_000, metavar="HANDS")
    parser.add_argument("--test", type=int, default=4_000, metavar="HANDS")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    env = engine.env(GAME)
    learner = Learner(env.observation_parts)
    for name, hands in (("untrained", 0), ("trained", options.train)):
        train(learner, options.opponent, hands, options.seed)
        players = {name: env.as_player(learner), options.opponent: engine.bot(options.opponent)}
        print(engine.match(GAME, players, hands=options.test, seed=options.seed), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
