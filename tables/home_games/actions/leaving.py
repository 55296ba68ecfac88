"""Taking a banned or departing player away from their cash tables."""

from contextlib import suppress

from engine.errors import Illegal
from engine.table import commands
from tables.accounts.queries.current_games import cash_tables_of
from tables.models import Player, Table
from tables.play.write_path import perform
from tables.shared.obstacles import leave_each


def leave_cash_tables(player: Player) -> list[str]:
    def leave(table: Table) -> None:
        with suppress(Illegal):  # A player on the waiting list has no seat to be removed from.
            perform(table.pk, commands.Remove(None, player.person.id))
        # Leaving makes the dealer fold for the player without waiting.
        perform(table.pk, commands.Leave(player.person))

    return leave_each(player, cash_tables_of(player), leave)
