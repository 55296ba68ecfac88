"""What the verifiable shuffle costs a hand of six-max hold'em. docs/performance.md has the method."""

import argparse
import secrets
import signal
import time
from collections.abc import Iterator
from statistics import mean, median
from typing import Any
from unittest.mock import patch

from benchmarks.throwaway import throwaway_site
from engine import table as engine
from engine.fairness.proofs import with_proofs
from engine.fairness.scheme import pledge_of
from engine.hand import legal
from engine.table import Settings, clocks, commands
from engine.table.state import Offer, Offers

SEATS, TABLES, ROUNDS = 6, 20, 100


def _offer(table: int, player: str) -> Offer:
    seed = secrets.token_hex(32)
    return Offer(pledge_of(table, player, seed), seed)


def _next(state: engine.TableState) -> tuple[commands.Command, int]:
    """Everyone calls down, so that every card is opened."""
    hand, clock = state.live_hand, state.clock
    if hand is None or clock is None:
        return commands.Tick(), clocks.dealer_due_at(state) or 0
    seat, action = state.seat(clock.seat), next(each for each in legal(hand).actions if each in ("check", "call"))
    return commands.Act(engine.Person(seat.player, seat.name), state.hand_number, action, state.turn), clock.started


def computing(*, is_sealed: bool) -> float:
    """Processor seconds a hand in the reducer and in making proofs."""
    state = engine.open_table(Settings(free_entry=True))
    for player in map(str, range(SEATS)):
        state, _ = engine.apply(state, commands.Sit(engine.Person(player, player), 10**6), 0)
    offered = {str(player): _offer(1, str(player)) for player in range(SEATS)}
    offers, began = Offers(1, lambda: offered) if is_sealed else None, time.process_time()
    while state.hand_number <= TABLES:
        command, now = _next(state)
        after, events = engine.apply(state, command, now if is_sealed else max(now, state.deal_at or 0), offers=offers)
        with_proofs(events, state.proof)
        state = after
    return (time.process_time() - began) / TABLES


def through_the_site(site: Any, *, is_sealed: bool) -> Iterator[tuple[float, float]]:
    """Plays one hand at every table, again and again. Yields the processor seconds here and in the two servers, and
    the bytes of log with its indexes, a hand.
    """
    from django.db import connection

    from benchmarks.load.measurements import Measurements, Reading
    from benchmarks.people import guests
    from tables.home_games.actions.opening import open_home_game
    from tables.play import seeds
    from tables.play.write_path import BatchedCommand, perform, perform_together

    def stored_bytes() -> int:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_total_relation_size('tables_actionlog')")
            return int(cursor.fetchone()[0])

    def worked() -> float:
        return sum(Reading(Measurements(), {name: site.process(name) for name in ("postgres", "redis")}).cpu.values())

    people, tables = [guest.player.person for guest in guests(SEATS)], []
    for _ in range(TABLES):
        table = open_home_game(None, "Table", Settings(free_entry=True))
        tables.append([perform(table.pk, commands.Sit(person, 10**6)) for person in people][-1].stored)
    size, began = stored_bytes(), worked()
    while True:
        states = [stored.state for stored in tables]
        now = max(_next(state)[1] if is_sealed else state.deal_at or _next(state)[1] for state in states)
        if is_sealed and not states[0].live_hand and not states[0].seal:
            seeds.keep(
                [seeds.SeedSubmission(each.id, who.id, _offer(each.id, who.id)) for each in tables for who in people]
            )
        offers = seeds.OfferReader.at if is_sealed else lambda reader, table_id: None
        with patch("tables.shared.clock.now", return_value=now), patch.object(seeds.OfferReader, "at", offers):
            outcomes = perform_together(
                [BatchedCommand(each.id, _next(each.state)[0], last_seen=each) for each in tables]
            )
        tables = [outcome.stored for outcome in outcomes if outcome]
        if states[0].live_hand and not tables[0].state.live_hand:
            yield (worked() - began) / TABLES, (stored_bytes() - size) / TABLES
            size, began = stored_bytes(), worked()


def main() -> None:
    argparse.ArgumentParser(prog="python -m benchmarks.fairness", description=__doc__).parse_args()
    hashing = median(computing(is_sealed=True) - computing(is_sealed=False) for _ in range(25))
    print(f"Sealing, ordering and proofs    {1000 * hashing:.2f} ms")
    with throwaway_site() as site:
        site.process("worker").suspend()  # This process runs the timers itself.
        site.supervisor.send_signal(signal.SIGSTOP)
        try:
            # The two kinds take turns, because the machine's speed drifts by more than they differ.
            sealed, unsealed = through_the_site(site, is_sealed=True), through_the_site(site, is_sealed=False)
            pairs = [(next(sealed), next(unsealed)) for _ in range(ROUNDS)]
        finally:
            site.process("worker").resume()
            site.supervisor.send_signal(signal.SIGCONT)
    print(f"With its commit and Redis       {1000 * median(on[0] - off[0] for on, off in pairs):.2f} ms")
    print(f"A whole hand, that included     {1000 * median(on[0] for on, _ in pairs):.2f} ms")
    print(f"Storage                         {mean(on[1] - off[1] for on, off in pairs):.0f} bytes")


if __name__ == "__main__":
    main()
