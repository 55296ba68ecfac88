"""The action clock, and the one answer to what is due at a table and when."""

from typing import Literal

from engine.hand import Hand
from engine.records import replace
from engine.table.pace import is_practice
from engine.table.state import Clock, Context, TableState

QUICK_DECISION_MS = 7_000  # To show or muck, or to run it twice.
CHOOSE_GAME_MS = 20_000
SEAL_MS = 1_000  # How long before its deal a hand is sealed.
# Timers run several times a second, so a deadline that is found this late passed while the server was away.
OUTAGE_MS = 5_000

# What can be due besides dealing and giving up seats, which `Tick` does. `Tick` also carries out a timeout.
Due = Literal["timeout", "director", "odds", "bot"]


def start_clock(table: TableState, seat: int, context: Context) -> TableState:
    return replace(table, turn=table.turn + 1, clock=fresh_clock(table, table.live_hand, seat, context.now))


def restart_clock(table: TableState, clock: Clock, context: Context) -> TableState:
    return replace(table, clock=fresh_clock(table, table.live_hand, clock.seat, context.now))


def after_set_back(table: TableState, context: Context) -> TableState:
    """Restarts an action clock that began in the future, and ends a pause. A hold keeps its end."""
    if table.clock and table.clock.started > context.now:
        table = restart_clock(table, table.clock, context)
    if table.deal_at is not None and not table.hold:
        table = replace(table, deal_at=min(table.deal_at, context.now))
    return replace(table, rest_until=min(table.rest_until, context.now))


def expired_clock(table: TableState, now: int) -> Clock | None:
    clock = table.clock
    return clock if clock is not None and clock.ends <= now and not table.settings.manual else None


def was_missed(deadline: int, now: int) -> bool:
    return now - deadline > OUTAGE_MS


def was_interrupted(clock: Clock, context: Context) -> bool:
    """Whether the player lacked part of their time, because the site was down or this table had stopped."""
    return was_missed(clock.ends, context.now) or not context.was_up_since(clock.started)


def charge_time_bank(table: TableState, context: Context) -> TableState:
    clock = table.clock
    if clock is None or context.now <= clock.bank_from:
        return table
    seat = table.seat(clock.seat)
    used = min(context.now, clock.ends) - clock.bank_from
    return table.with_seat(clock.seat, replace(seat, time_bank=max(seat.time_bank - used, 0)))


def bot_due_at(table: TableState) -> int | None:
    """A bot's delay depends on the turn's number alone, so it tells nothing about the bot's cards."""
    if table.clock is None or table.live_hand is None or not table.seat(table.clock.seat).bot:
        return None
    is_prompt = table.settings.manual or table.settings.skip_pauses or is_practice(table)
    return table.clock.started + (0 if is_prompt else 500 + table.turn * 379 % 800)


def cards_dealt(hand: Hand) -> int:
    """The number of cards dealt so far, which tells one stage of a run-out from the next."""
    return len(hand.first_board) + len(hand.board) + sum(len(player.cards) for player in hand.players)


def wants_odds(table: TableState) -> bool:
    hand = table.live_hand
    if hand is None or hand.phase not in ("deal", "vote") or not hand.players[hand.live()[0]].shown:
        return False
    return table.odds is None or table.odds.cards_dealt != cards_dealt(hand)


def dealer_due_at(table: TableState) -> int | None:
    """When the dealer seals the next hand, deals it, or deals the next street of a run-out."""
    if table.deal_at is None or table.seal or table.live_hand or table.hold:
        return table.deal_at
    return table.deal_at - SEAL_MS


def wants_director(table: TableState, now: int) -> bool:
    due_at = dealer_due_at(table)
    is_due = due_at is not None and (due_at <= now or table.settings.manual)
    return table.settings.tournament and not (table.live_hand or table.seal) and is_due


def due(table: TableState, now: int) -> Due | None:
    """The first thing that should happen at the table now, without any player asking for it."""
    if expired_clock(table, now):
        return "timeout"
    if wants_director(table, now):
        return "director"
    if wants_odds(table):
        return "odds"
    if (bot_at := bot_due_at(table)) is not None and bot_at <= now:
        return "bot"
    return None


def is_overdue(table: TableState, now: int) -> bool:
    return (at := deadline(table)) is not None and at <= now


def deadline(table: TableState) -> int | None:
    """When something is next due. A manual table has no deadlines."""
    if table.settings.manual:
        return None
    times = [dealer_due_at(table), bot_due_at(table), table.clock.ends if table.clock else None]
    times.append(0 if wants_odds(table) else None)
    times += [seat.expires for seat in table.seats if seat]
    return min([time for time in times if time is not None], default=None)


def fresh_clock(table: TableState, hand: Hand | None, seat: int, now: int) -> Clock:
    if hand is not None and hand.phase in ("bet", "discard"):
        bank_from = now + table.settings.action_seconds * 1000
        return Clock(seat, now, bank_from, bank_from + table.seat(seat).time_bank)
    ends = now + (QUICK_DECISION_MS if hand else CHOOSE_GAME_MS)
    return Clock(seat, now, ends, ends)
