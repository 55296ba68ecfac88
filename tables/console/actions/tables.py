"""What an admin can do to a table. A tournament's tables pause and end only with their tournament."""

from django.db import transaction

from engine import table as engine
from engine.errors import Illegal
from engine.table import Settings, commands
from tables.accounts.actions import players
from tables.accounts.actions.moderation import unseat
from tables.models import Player, Table, Tournament
from tables.play import write_path
from tables.play.snapshots import store_table
from tables.tournaments.actions.locking import locked, release_tables


def open_house_table(name: str, settings: Settings, *, has_bots: bool) -> Table:
    state = engine.open_table(settings, house_bots=players.bots() if has_bots else ())
    table = store_table(state, name=name, kind=Table.Kind.HOUSE, is_public=True)
    write_path.perform(table.pk, commands.Tick())  # This tick seats the bots.
    return table


def pause(table_id: int) -> None:
    _refuse_in_a_tournament(table_id, "Pause")
    write_path.perform(table_id, commands.Pause(None))


@transaction.atomic
def end_game(table_id: int) -> None:
    _refuse_in_a_tournament(table_id, "Cancel")
    table = Table.objects.get(pk=table_id)
    if table.is_halted and table.state().live_hand:
        raise Illegal("halted", "A fault has stopped its hand. Resume the table or void the hand first.")
    write_path.lift_halt(table_id)
    write_path.perform(table_id, commands.EndGame(None))


def resume(table_id: int) -> None:
    """Let a halted table try again, and a paused one deal."""
    table = Table.objects.get(pk=table_id)
    if table.tournament_id is None:
        write_path.lift_halt(table_id)
        write_path.perform(table_id, commands.Resume(None))
        return
    if not table.is_halted:
        _refuse_in_a_tournament(table_id, "Resume")
    with locked(table.tournament_id) as tournament:
        write_path.lift_halt(table_id)
        _rejoin(tournament, table_id)


def void_hand(table_id: int, number: int, reason: str) -> None:
    """A halt is lifted in the same transaction, so that no timer meets the fault again in between."""
    table, void = Table.objects.get(pk=table_id), commands.Void(number, reason)
    with locked(table.tournament_id) if table.tournament_id else transaction.atomic() as tournament:
        write_path.lift_halt(table_id)
        write_path.perform(table_id, void)
        if tournament and table.is_halted:
            _rejoin(tournament, table_id)


def _rejoin(tournament: Tournament, table_id: int) -> None:
    """The director skips a halted table, so the table may have missed the end of a pause or of the tournament."""
    if tournament.ended_at:
        write_path.perform(table_id, commands.CloseTable())
    else:
        release_tables(tournament)


def _refuse_in_a_tournament(table_id: int, instead: str) -> None:
    if tournament := Table.objects.get(pk=table_id).tournament:
        raise Illegal("in_a_tournament", f"This table belongs to {tournament}. {instead} that under Tournaments.")


def unseat_the_banned(table: Table) -> list[str]:
    """Removes the players who were banned while this table was halted."""
    banned = Player.objects.filter(pk__in=table.insiders, banned_at__isnull=False)
    return [obstacle for player in banned for obstacle in unseat(player)]
