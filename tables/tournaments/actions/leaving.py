"""Taking a banned or departing player out of their tournaments."""

from tables.access.tournaments import hosted_by
from tables.accounts.queries.current_games import live_entries
from tables.models import Player, Tournament
from tables.shared.obstacles import leave_each
from tables.tournaments.actions import co_hosts
from tables.tournaments.actions.locking import locked
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Remove


def leave_tournaments(player: Player) -> list[str]:
    def withdraw(tournament: Tournament) -> None:
        perform_in_tournament(tournament.pk, Remove(None, player.pk))

    def step_down(hosted: Tournament) -> None:
        with locked(hosted.pk) as tournament:
            if not tournament.ended_at:
                co_hosts.step_down(tournament, player)

    entered = [entry.tournament for entry in live_entries().filter(player=player).select_related("tournament")]
    hosted = Tournament.objects.filter(hosted_by(player), ended_at=None).order_by("pk")
    return leave_each(player, entered, withdraw) + leave_each(player, hosted, step_down)
