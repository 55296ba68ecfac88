"""The action clock, and when a table next needs to be looked at."""

from engine.hand import Hand
from engine.records import replace
from engine.table.state import Clock, Context, Table

QUICK_DECISION_MS = 7_000  # To show or muck, or to run it twice.
CHOOSE_GAME_MS = 20_000
SEAL_MS = 1_000  # How long before its deal a hand is sealed.
# Timers run several times a second, so a deadline that is found this late passed while the server was away.
OUTAGE_MS = 5_000


def start_clock(table: Table, seat: int, context: Context) -> Table:
    return replace(table, turn=table.turn + 1, clock=_fresh_clock(table, seat, context.now))


def restart_clock(table: Table, context: Context) -> Table:
    if table.clock is None:
        return table
    return replace(table, clock=_fresh_clock(table, table.clock.seat, context.now))


def charge_time_bank(table: Table, context: Context) -> Table:
    clock = table.clock
    if clock is None or context.now <= clock.bank_from:
        return table
    seat = table.seat(clock.seat)
    used = min(context.now, clock.ends) - clock.bank_from
    return table.with_seat(clock.seat, replace(seat, time_bank=max(seat.time_bank - used, 0)))


def bot_due_at(table: Table) -> int | None:
    """A bot's delay depends on the turn's number alone, so it tells nothing about the bot's cards."""
    if table.clock is None or table.live_hand is None or not table.seat(table.clock.seat).bot:
        return None
    return table.clock.started + (0 if table.settings.manual else 500 + table.turn * 379 % 800)


def cards_dealt(hand: Hand) -> int:
    """Tells one stage of a run-out from the next."""
    return len(hand.first_board) + len(hand.board) + sum(len(player.cards) for player in hand.players)


def wants_odds(table: Table) -> bool:
    hand = table.live_hand
    if hand is None or hand.phase not in ("deal", "vote") or not hand.players[hand.live()[0]].shown:
        return False
    return table.odds is None or table.odds.cards_dealt != cards_dealt(hand)


def dealer_due_at(table: Table) -> int | None:
    """To seal the next hand, to deal it, or to deal the next street of a run-out."""
    if table.deal_at is None or table.seal or table.live_hand or table.hold:
        return table.deal_at
    return table.deal_at - SEAL_MS


def deadline(table: Table) -> int | None:
    """When something next happens of its own accord."""
    if table.settings.manual:
        return None
    times = [dealer_due_at(table), bot_due_at(table), table.clock.ends if table.clock else None]
    times.append(0 if wants_odds(table) else None)
    times += [seat.expires for seat in table.seats if seat]
    return min([time for time in times if time is not None], default=None)


def _fresh_clock(table: Table, seat: int, now: int) -> Clock:
    hand = table.live_hand
    if hand is not None and hand.phase in ("bet", "discard"):
        bank_from = now + table.settings.action_seconds * 1000
        return Clock(seat, now, bank_from, bank_from + table.seat(seat).time_bank)
    ends = now + (QUICK_DECISION_MS if hand else CHOOSE_GAME_MS)
    return Clock(seat, now, ends, ends)
