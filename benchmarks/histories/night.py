"""A night at a home game, stored as people's hands are: with their seeds, their commands' ids and their pauses."""

import random
import secrets
from unittest.mock import patch

from engine.fairness.scheme import pledge_of
from engine.table import Settings, clocks, commands
from engine.table.state import Offer
from tables.accounts.actions import players
from tables.home_games.actions.opening import open_home_game
from tables.models import Player, Table
from tables.play import seeds, timers
from tables.play.bot_turns import bot_move
from tables.play.snapshots import StoredTable
from tables.play.write_path import perform
from tables.shared import clock

NAMES = ("Bob the Rock", "Catalina", "Dan_1987", "Evelyn", "Fayyad")
BUY_IN = 1_000
_AHEAD_MS = 3_600_000  # The night is played in the future, so that the site's own worker finds nothing due.


def play_night(host: Player, hands: int) -> Table:
    """The host and five guests play no-limit hold'em, and decide as the house's bots do."""
    guests, rng = [host, *map(players.create_guest, NAMES)], random.Random()
    with patch.object(clock, "now", return_value=clock.now() + _AHEAD_MS) as now:
        row = open_home_game(host, "Friday", Settings(seats=len(guests), free_entry=True))
        table = [_send(row.pk, commands.Sit(guest.person, BUY_IN)) for guest in guests][-1]
        while table.state.hand_number < hands or table.state.live_hand:
            if table.state.clock:
                now.return_value += rng.randrange(500, 6_000)
                table = _send(table.id, bot_move(table, rng))
            elif clocks.wants_odds(table.state):
                table = perform(table.id, timers.odds(table.state)).stored
            else:
                if not table.state.live_hand and not table.state.seal:
                    table = _prepare_to_deal(table, guests)
                now.return_value = (clocks.dealer_due_at(table.state) or 0) + rng.randrange(250)
                table = perform(table.id, commands.Tick()).stored
        _send(table.id, commands.EndGame(host.person))
    return row


def _prepare_to_deal(table: StoredTable, guests: list[Player]) -> StoredTable:
    for person in (guest.person for guest in guests):
        seed = secrets.token_hex(32)
        seeds.keep([seeds.SeedSubmission(table.id, person.id, Offer(pledge_of(table.id, person.id, seed), seed))])
        if any(seat.player == person.id and not seat.stack for _, seat in table.state.occupied()):
            table = _send(table.id, commands.TopUp(person, BUY_IN))
    return table


def _send(table_id: int, command: commands.Command) -> StoredTable:
    """The id is made as the table's page makes it."""
    return perform(table_id, command, "-".join(str(secrets.randbits(32)) for _ in range(3))).stored
