"""Taking a banned or departing player out of their tournaments."""

from tables.accounts.queries.current_games import live_entries
from tables.models import Player
from tables.shared.obstacles import leave_each
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Remove


def leave_tournaments(player: Player) -> list[str]:
    entered = [entry.tournament for entry in live_entries().filter(player=player).select_related("tournament")]
    return leave_each(player, entered, lambda tournament: perform_in_tournament(tournament.pk, Remove(None, player.pk)))
