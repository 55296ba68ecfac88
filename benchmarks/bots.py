"""How well and how quickly the bots play: `python -m benchmarks.bots [--hands N] [--seed N] [GAME...]`."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from engine import bots, table
from engine.bots import Decision
from engine.catalog import GAMES, find_game_and_limit
from engine.deck import seeded_shuffle
from engine.table import Person, Settings, View, commands
from engine.table.view_types import LegalView

Strategy = Callable[[View, Random], Decision]

FAMILIES = ("holdem", "holdem:fixed-limit", "omaha", "omaha8", "stud", "razz", "draw", "27-triple", "badugi")
BIG_BLIND = 10
STACK = 100 * BIG_BLIND
SEATS = 6


def _legal(view: View) -> LegalView:
    legal = view["me"]["legal"] if view["me"] else None
    assert legal
    return legal


def caller(view: View, rng: Random) -> Decision:
    """Cards are drawn as the bots draw them, so that only the betting is compared."""
    actions = _legal(view)["actions"]
    return next((Decision(kind) for kind in ("check", "call", "bring_in") if kind in actions), None) or bots.decide(
        view, rng
    )


def shover(view: View, rng: Random) -> Decision:
    """Raises the most that it may, at every turn."""
    legal = _legal(view)
    return Decision(legal["actions"][-1], legal["max_to"]) if legal["max_to"] else caller(view, rng)


def barreller(view: View, rng: Random) -> Decision:
    """Opens every hand and bets three quarters of the pot on every street, but gives up when raised."""
    legal, hand = _legal(view), view["hand"]
    assert hand
    if hand["price"] > (0 if hand["street_number"] else BIG_BLIND) and "call" in legal["actions"]:
        return Decision("fold")
    if not legal["min_to"] or not legal["max_to"]:
        return caller(view, rng)
    wanted = hand["price"] + (hand["total"] + legal["call"]) * 3 // 4
    return Decision(legal["actions"][-1], min(max(wanted, legal["min_to"]), legal["max_to"]))


def gambler(view: View, rng: Random) -> Decision:
    """Any legal bet, at random."""
    legal = _legal(view)
    if not view["hand"] or view["hand"]["phase"] != "bet":
        return bots.decide(view, rng)
    action = rng.choice([kind for kind in legal["actions"] if kind != "fold" or legal["call"]])
    if action in ("bet", "raise") and legal["min_to"] and legal["max_to"]:
        return Decision(action, rng.randint(legal["min_to"], legal["max_to"]))
    return Decision(action)


RIVALS = {"caller": caller, "shover": shover, "barreller": barreller, "random": gambler}


@dataclass
class Record:
    winnings: list[float] = field(default_factory=list)  # The first player's, in big blinds.
    seconds: list[float] = field(default_factory=list)  # Processor time for each bot's decision.
    entered: int = 0
    raised: int = 0
    showdowns: int = 0


def play(game: str, strategies: Sequence[Strategy], hands: int, seed: int) -> Record:
    """Every hand starts from 100 big blinds each, with the button one seat on."""
    rng, shuffle, record = Random(seed), seeded_shuffle(seed), Record()
    people = [Person(f"bot-{number}", f"Bot {number}") for number in range(len(strategies))]
    fresh = table.open_table(Settings(games=(game,), seats=len(people), manual=True))
    for number, person in enumerate(people):
        fresh, _ = table.apply(fresh, commands.Sit(person, STACK, number), 0)
    for count in range(hands):
        state, _ = table.apply(fresh, commands.Deal(count % len(people)), 0, shuffle)
        first_round = set()
        while (hand := state.live_hand) and state.clock:
            seat = state.clock.seat
            view = table.view_for(state, people[seat].id)
            started = time.process_time()
            action, amount, cards = strategies[seat](view, rng)
            if strategies[seat] is bots.decide:
                record.seconds.append(time.process_time() - started)
            if not hand.street:
                first_round.add((seat, action))
            command = commands.Act(people[seat], state.hand_number, action, state.turn, amount, cards)
            state, _ = table.apply(state, command, 0)
        record.winnings.append((state.seat(0).stack - STACK) / BIG_BLIND)
        record.entered += len({seat for seat, action in first_round if action in ("call", "bet", "raise")})
        record.raised += len({seat for seat, action in first_round if action in ("bet", "raise")})
        record.showdowns += any(award.share for award in state.hand.awards) if state.hand else 0
    return record


def win_rates(games: Sequence[str], hands: int, seed: int) -> None:
    print(f"Heads-up, bb/100 ± standard error, {hands:,} hands each\n")
    print(f"{'':20}" + "".join(f"{name:>16}" for name in RIVALS))
    for game in games:
        cells = []
        for rival in RIVALS.values():
            winnings = play(game, [bots.decide, rival], hands, seed).winnings
            error = statistics.stdev(winnings) / hands**0.5
            cells.append(f"{100 * statistics.fmean(winnings):+.0f} ± {100 * error:.0f}")
        print(f"{game:20}" + "".join(f"{cell:>16}" for cell in cells), flush=True)


def habits(games: Sequence[str], hands: int, seed: int) -> None:
    print(f"A table of bots, {hands:,} hands each; processor time a decision\n")
    print(f"{'':20}{'VPIP':>8}{'PFR':>8}{'showdown':>10}{'mean ms':>10}{'99% ms':>10}{'most ms':>10}")
    for game in games:
        seats = min(SEATS, find_game_and_limit(game)[0].max_players)
        record = play(game, [bots.decide] * seats, hands, seed)
        times = sorted(1000 * seconds for seconds in record.seconds)
        print(
            f"{game:20}{record.entered / hands / seats:8.0%}{record.raised / hands / seats:8.0%}"
            f"{record.showdowns / hands:10.0%}{statistics.fmean(times):10.2f}"
            f"{times[len(times) * 99 // 100]:10.2f}{times[-1]:10.0f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bots", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="such as omaha or stud:no-limit")
    parser.add_argument("--hands", type=int, default=2_000, help="for each win rate; habits take a quarter as many")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.hands < 8:
        parser.error("--hands must be 8 or more")
    habits(options.games or list(GAMES), options.hands // 4, options.seed)
    print()
    win_rates(options.games or FAMILIES, options.hands, options.seed)


if __name__ == "__main__":
    main()
