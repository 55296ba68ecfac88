"""Plants leaks in bots and reviews their hands: `python -m benchmarks.leaks [--tables N] [--seed N] [GAME]`."""

import argparse

from benchmarks.leaks.measuring import deal, outcome_of, print_leaks, print_prices
from benchmarks.leaks.planting import table_of_bots
from benchmarks.options import within
from engine.catalog import find_game_and_limit
from engine.errors import Malformed
from engine.review import can_review


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.leaks", description=__doc__)
    parser.add_argument("game", nargs="?", default="holdem", metavar="GAME", help="such as omaha or holdem:fixed-limit")
    parser.add_argument("--tables", type=within(int, 1, 1_000), default=5, help="each of six bots")
    parser.add_argument("--hands", type=within(int, 10, 100_000), default=1_000, help="at each table")
    parser.add_argument("--seed", type=int, default=100, help="the first table's; the review was tuned on 0 to 4")
    options = parser.parse_args()
    try:
        game, _ = find_game_and_limit(options.game)
    except Malformed as error:
        parser.error(error.message)
    if not can_review(game):
        parser.error(f"{game.name} is not reviewed")
    outcomes = []
    for seed in range(options.seed, options.seed + options.tables):
        bots = table_of_bots(seed)
        dealt = deal(options.game, bots, options.hands, seed)
        outcomes += [outcome_of(dealt, seat, bot.leaks) for seat, bot in enumerate(bots)]
    print_leaks(outcomes)
    print()
    print_prices(outcomes)


if __name__ == "__main__":
    main()
