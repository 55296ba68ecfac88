"""A step of `engine.env` against one of RLCard, in no-limit hold'em: `python -m benchmarks.environment`.

Both get the observation at every step and choose uniformly among the actions that it allows. Dealing each hand and
reading its rewards are part of the cost. Only the players' decisions count as steps.
"""

import platform
from argparse import ArgumentParser
from functools import partial
from importlib.metadata import version
from random import Random
from typing import Any

import engine
from benchmarks.engine.race import Contender, Work, race
from benchmarks.options import within


def ours(players: int, _: Any) -> Work:
    env, random = engine.env("holdem", players), Random(0)
    env.reset(seed=0)

    def play_hand() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else random.choice(seen["action_mask"].nonzero()[0]))
            steps += not is_over
        return steps

    return play_hand


def rlcard(players: int, module: Any) -> Work:
    """Its own interface, without PettingZoo's wrapper. Its big blind is 2, so 200 chips are 100 big blinds."""
    env = module.make("no-limit-holdem", {"seed": 0, "game_num_players": players, "chips_for_each": 200})
    random = Random(0)

    def play_hand() -> int:
        state, _ = env.reset()
        steps = 0
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            steps += 1
        env.get_payoffs()
        return steps

    return play_hand


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.environment", description=__doc__)
    parser.add_argument("--rounds", type=within(int, 1, 1_000), default=15, help="turns for each (default: 15)")
    rounds = parser.parse_args().rounds
    print(f"Python {platform.python_version()}, PettingZoo {version('pettingzoo')}, {platform.machine()}\n")
    print(
        "| Players | `engine.env`, µs a step | RLCard, µs a step | The engine's speed against it |\n|--:|--:|--:|--:|"
    )
    for players in (2, 6):
        both = [
            Contender("engine", "engine", partial(ours, players)),
            Contender("RLCard", "rlcard", partial(rlcard, players)),
        ]
        mine, *theirs = race(both, rounds).values()
        against = f"{1e6 / theirs[0]:.1f} | {mine / theirs[0]:.2f}×" if theirs else "not installed | "
        print(f"| {players} | {1e6 / mine:.1f} | {against} |", flush=True)


if __name__ == "__main__":
    main()
