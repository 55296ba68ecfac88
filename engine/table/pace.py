"""How long a table pauses. Pauses are for people to watch each other, so one person among bots gets short ones."""

from engine.hand import Hand
from engine.table.state import TableState

RUN_OUT_PAUSE_MS = 2_000
RESULT_PAUSE_MS = 2_500
SHOWDOWN_PAUSE_MS = 2_000  # Added to the pause for each winning hand that is shown.
LONGEST_PAUSE_MS = 10_000

PRACTICE_RUN_OUT_PAUSE_MS = 1_000
PRACTICE_RESULT_PAUSE_MS = 600  # The next hand is sealed within it, and a seed has `LEAST_REVEAL_MS` to arrive.
PRACTICE_SHOWDOWN_PAUSE_MS = 1_250  # Only for a showdown that the person is in.


def is_practice(table: TableState) -> bool:
    """Whether at most one person is playing at a cash table with clocks. Someone who sits out is not playing."""
    if table.settings.manual or table.settings.tournament:
        return False
    people = [seat for seat in table.seats if seat and not seat.bot]
    return len(people) < 2 or sum([seat.is_ready or table.is_dealt_in(seat.player) for seat in people]) < 2


def is_left_to_bots(table: TableState, hand: Hand) -> bool:
    """Whether the one person at a practice table has folded, and only waits for the next hand."""
    return is_practice(table) and all(p.folded or table.seat(p.seat).bot for p in hand.players)


def run_out_pause(table: TableState) -> int:
    return PRACTICE_RUN_OUT_PAUSE_MS if is_practice(table) else RUN_OUT_PAUSE_MS


def result_pause(table: TableState, hand: Hand) -> int:
    if table.settings.skip_pauses:
        return 0
    shown = len({(award.player, award.run, award.share) for award in hand.awards if award.share})
    if not is_practice(table):
        return min(RESULT_PAUSE_MS + SHOWDOWN_PAUSE_MS * shown, LONGEST_PAUSE_MS)
    return PRACTICE_RESULT_PAUSE_MS + (0 if is_left_to_bots(table, hand) else PRACTICE_SHOWDOWN_PAUSE_MS * shown)
