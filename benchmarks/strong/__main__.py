"""`python -m benchmarks.strong [--seats N] [--hands N] [--seed N] [RIVAL...]`, or `--time`."""

import argparse
import statistics
import time

import engine
from benchmarks.strong.scripts import HELD_OUT, TUNED_ON
from engine.bots.decision import Player
from engine.variants import MAX_SEATS

RIVALS: dict[str, Player | str] = {"normal": "normal", **TUNED_ON, **HELD_OUT}


def win_rate(rival: str, seats: int, hands: int, seed: int, big_blinds: int) -> None:
    """One strong bot, with a copy of the rival in each other seat."""
    players = {"strong": "strong", **{f"rival {seat}": RIVALS[rival] for seat in range(1, seats)}}
    result = engine.match("holdem", players, hands=hands, seed=seed, stack=10 * big_blinds, processes=1)
    if result.forfeits:
        raise SystemExit(str(result))
    won = result.players["strong"]
    print(
        f"{rival:20}{seats:3} seats{result.hands:9,} hands{won.bb_per_100:+8.0f} ± {won.margin:.0f} bb/100", flush=True
    )


def decision_times(seats: int, hands: int, seed: int) -> None:
    """Everyone else calls, so every opponent is in every pot. That is the most work."""
    strong, caller, times = engine.bot("strong", seed), engine.bot("call"), []
    for hand in range(hands):
        table = engine.Table("holdem", [f"seat {seat}" for seat in range(seats)], seats=seats, seed=f"{seed} {hand}")
        table.deal()
        while name := table.turn:
            view, events = table.view(name), table.events(name)
            is_timed, started = name == f"seat {hand % seats}", time.process_time()
            move = (strong if is_timed else caller)(view, events)
            if is_timed:
                times.append(1000 * (time.process_time() - started))
            table.act(**move)
    print(
        f"{seats} seats, {len(times):,} decisions, processor ms: first {times[0]:.1f}, "
        f"mean {statistics.fmean(times):.1f}, longest {max(times):.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strong", description="How well the strong bot plays.")
    parser.add_argument("rivals", nargs="*", metavar="RIVAL", help=f"by default all of: {', '.join(RIVALS)}")
    parser.add_argument("--seats", type=int, choices=range(2, MAX_SEATS + 1), default=2)
    parser.add_argument("--hands", type=int, default=3_000, help="against each rival")
    parser.add_argument("--stack", type=int, default=100, help="in big blinds")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--time", action="store_true", help="time its decisions instead")
    options = parser.parse_args()
    for unknown in set(options.rivals) - set(RIVALS):
        parser.error(f"there is no rival called {unknown}")
    if options.hands < options.seats:
        parser.error("--hands must be at least --seats")
    if options.time:
        decision_times(options.seats, options.hands, options.seed)
        return
    for rival in options.rivals or RIVALS:
        win_rate(rival, options.seats, options.hands, options.seed, options.stack)


if __name__ == "__main__":
    main()
