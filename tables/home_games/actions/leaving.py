"""Taking a banned or departing player away from their cash tables."""

from contextlib import suppress

from engine.errors import Illegal
from engine.table import Person, TableState, commands
from tables.accounts.queries.current_games import cash_tables_of
from tables.models import Player, Table
from tables.play.write_path import perform
from tables.shared.obstacles import leave_each


def leave_cash_tables(player: Player) -> list[str]:
    def leave(table: Table) -> None:
        if (state := table.state()).hosts == (player.person.id,):
            successor = _successor(table, state, player)
            perform(table.pk, commands.PassHosting(player.person.id, successor))
            if successor is None:
                perform(table.pk, commands.EndGame(None))
        elif player.person.id in state.hosts:
            perform(table.pk, commands.PassHosting(player.person.id))
        with suppress(Illegal):  # A player on the waiting list has no seat to be removed from.
            perform(table.pk, commands.Remove(None, player.person.id))
        # Leaving makes the dealer fold for the player without waiting.
        perform(table.pk, commands.Leave(player.person))

    return leave_each(player, cash_tables_of(player), leave)


def _successor(table: Table, state: TableState, leaving: Player) -> Person | None:
    """Of those who have bought in, whoever did so first. Someone who is seated now comes before someone who is not."""
    buyers = table.accounts.filter(player__is_active=True, player__is_bot=False).select_related("player").order_by("pk")
    candidates = [account.player for account in buyers if account.player and account.player != leaving]
    allowed = [player.person for player in candidates if player.pk not in table.shut_out]
    return min(allowed, key=lambda person: state.seat_of(person.id) is None, default=None)
