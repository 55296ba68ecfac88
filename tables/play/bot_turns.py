"""A house bot's move. Any worker may be the one to make it, so what a strong bot remembers is kept in Redis."""

from random import Random

from engine import bots
from engine import table as engine
from engine.bots.frames import library_view
from engine.bots.levels import normal
from engine.bots.strong.betting import NO_LIMIT_HOLDEM
from engine.bots.strong.memory import Memory
from engine.bots.strong.player import Strong
from engine.events import Event, seen_by
from engine.library import views
from engine.table import commands
from tables.play import log
from tables.play.snapshots import StoredTable
from tables.shared import redis_client

MEMORY_SECONDS = 24 * 60 * 60
HANDS_READ = 20  # The most earlier hands that a bot reads at one turn, as it does if Redis has lost its memory.


def bot_move(table: StoredTable, rng: Random) -> commands.Act:
    state = table.state
    assert state.clock is not None
    assert state.hand is not None
    seat, rules = state.seat(state.clock.seat), state.hand.rules
    view = engine.view_for(state, seat.player)
    if seat.bot_level == "strong" and (rules.game.key, rules.limit) == NO_LIMIT_HOLDEM:
        memory, events = recollect(table, seat.player)
        action, amount, cards = Strong(normal, memory)(library_view(view, {}), events, rng)
    else:
        action, amount, cards = bots.decide(view, rng)
    return commands.Act(engine.Person(seat.player, seat.name), state.hand_number, action, state.turn, amount, cards)


def recollect(table: StoredTable, bot: str) -> tuple[Memory, list[views.SeenEvent]]:
    """What the bot has learnt from its earlier hands at this table, and what it has seen of this hand."""
    key, number = f"bot_memory:{table.id}:{bot}", table.state.hand_number
    kept = redis_client.recall(key) or {"hand": 0, "tallies": {}}
    memory = Memory(kept["tallies"])
    unread = min(kept["hand"], number)  # Redis is ahead of a database that was restored from a backup.
    *earlier, current = _hands_seen(table, bot, first=max(unread, number - HANDS_READ))
    for events in earlier:
        memory.watch(bot, events)
    if earlier:
        redis_client.remember(key, {"hand": number, "tallies": memory.tallies}, MEMORY_SECONDS)
    return memory, current


def _hands_seen(table: StoredTable, bot: str, first: int) -> list[list[views.SeenEvent]]:
    hands: list[list[Event]] = []
    for event in seen_by(bot, log.since(table.id, 0, table.version, first)[1]):
        if event["type"] == "hand_start":
            hands.append([event])
        elif hands:
            hands[-1].append(event)
    return [views.events(hand, hand) for hand in hands]
