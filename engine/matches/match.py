"""Sharing a match's deals among processes, and adding up what they bring back."""

import secrets
import sys
from collections import Counter, deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from os import PathLike
from typing import Unpack

from engine.bots.decision import Player
from engine.errors import Malformed, PokerError
from engine.library.arguments import Options, read_seed, read_settings, read_whole
from engine.matches.batches import Batch, Outcome, Terms, play_batch
from engine.matches.copies import pack
from engine.matches.hand_files import HandFiles
from engine.matches.players import read_players
from engine.matches.results import Forfeit, MatchResult, win_rate
from engine.matches.turns import prepare_process

FORFEITS_KEPT = 100  # For each player.
MAX_HANDS = 10**8
MAX_PROCESSES = 256
MAX_SECONDS = 24 * 60 * 60

# The size of a batch depends on the number of deals alone, so that any number of processes gives the same result.
_BATCHES_A_SEAT = 16  # Enough to keep many cores busy, and few enough that a player who adapts has time to.
_DEALS_A_BATCH = (25, 2_000)
_IDLE_SECONDS = 30  # A process ends after this long without work, as when its parent has been killed.


def match(
    game: str | Sequence[str],
    players: Iterable[Player | str] | Mapping[str, Player | str],
    *,
    hands: int = 10_000,
    seed: int | str | None = None,
    blinds: Sequence[int] = (5, 10),
    stack: int | None = None,
    seconds: float | None = 10,
    processes: int | None = None,
    progress: bool | None = None,
    phh: str | PathLike[str] | None = None,
    **options: Unpack[Options],
) -> MatchResult:
    """Plays every deal once from each seat, and gives each player's big blinds per 100 hands with a 95% interval.

    >>> print(match("holdem", [my_player, "normal"]))

    Copies of the players play, in other processes. One that raises, acts illegally or takes more than `seconds`
    forfeits the hand. By default there is a progress bar if standard error is a terminal.
    """
    from tqdm import tqdm

    named = read_players(players)
    seed = secrets.token_hex(8) if seed is None else str(read_seed(seed))
    settings = read_settings(game, blinds, options)
    terms = Terms(settings.games, tuple(named), blinds, stack, options, seed, _read_seconds(seconds), phh is not None)
    for each in terms.games:  # A refusal should come now, and not from another process.
        terms.table(each, terms.names)
    deals = -(-_read_count(hands, "hands", MAX_HANDS) // len(named))
    processes = None if processes is None else _read_count(processes, "processes", MAX_PROCESSES)
    packed = {name: pack(name, player) for name, player in named.items()}

    by_deal = {name: [0] * deals for name in named}
    forfeits: list[Forfeit] = []
    counts, batches = Counter[str](), _batches(deals, len(named))
    with ExitStack() as cleanup:
        files = None if phh is None else cleanup.enter_context(closing(HandFiles(phh)))
        is_hidden = None if progress is None else not progress
        bar = cleanup.enter_context(tqdm(total=deals * len(named), unit=" hands", disable=is_hidden, file=sys.stderr))
        outcomes = cleanup.enter_context(closing(_play(terms, packed, batches, processes)))
        for batch, outcome in zip(batches, outcomes, strict=True):
            for name, nets in outcome.nets.items():
                for deal, net in zip(batch.deals, nets, strict=True):
                    by_deal[name][deal] += net
            for forfeit in outcome.forfeits:
                counts[forfeit.player] += 1
                if counts[forfeit.player] <= FORFEITS_KEPT:
                    forfeits.append(forfeit)
            if files:
                for hand in outcome.hands:
                    files.write(hand)
            bar.update(len(batch.deals))
    rates = {name: win_rate(by_deal[name], len(named), settings.big_blind, counts[name]) for name in named}
    return MatchResult(deals * len(named), deals, seed, rates, tuple(forfeits))


def _batches(deals: int, seats: int) -> list[Batch]:
    least, most = _DEALS_A_BATCH
    size = min(max(deals // _BATCHES_A_SEAT, least), most)
    batches, hands = [], 0
    for start in range(0, deals, size):
        for rotation in range(seats):
            batches.append(Batch(range(start, min(start + size, deals)), rotation, first_hand=hands + 1))
            hands += len(batches[-1].deals)
    return batches


def _play(
    terms: Terms, packed: dict[str, bytes], batches: list[Batch], processes: int | None
) -> Generator[Outcome, None, None]:
    """loky, unlike `multiprocessing`, needs no `__main__` guard in the caller's script, and notices a dead process."""
    import loky

    count = min(processes or loky.cpu_count(), len(batches))
    pool = loky.ProcessPoolExecutor(count, timeout=_IDLE_SECONDS, initializer=prepare_process)
    try:
        # Not `pool.map`: it cancels what is left when it is interrupted, and loky's shutdown then fails.
        pending = deque(pool.submit(play_batch, terms, packed, batch) for batch in batches)
        while pending:
            yield pending.popleft().result()
    except loky.BrokenProcessPool as error:
        message = "A process of the match died. A player may have crashed Python, or used up the memory."
        raise PokerError("process_died", message) from error
    finally:
        pool.shutdown(kill_workers=True)


def _read_count(count: object, name: str, most: int) -> int:
    if not 1 <= (whole := read_whole(count, f"The number of {name}")) <= most:
        raise Malformed("bad_setting", f"A match has from 1 to {most:,} {name}.", field=name, minimum=1, maximum=most)
    return whole


def _read_seconds(seconds: object) -> float | None:
    if seconds is None or (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
        return seconds
    raise Malformed("bad_setting", "A decision's seconds are more than 0, and at most a day.", field="seconds")
