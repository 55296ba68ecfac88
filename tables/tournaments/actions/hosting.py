"""What a tournament's host may do. All of it is logged. `by` is None for whoever runs the site."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import Illegal, Malformed
from engine.table import commands
from engine.tournament import levels
from tables.accounts.actions import players
from tables.accounts.queries.current_games import live_entries
from tables.models import Player, Tournament
from tables.play.write_path import perform
from tables.shared.obstacles import leave_each
from tables.tournaments.actions import deals, registration, results, seating
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import directing, release_tables, require_running, set_clock

HIGHEST_LEVEL = 2 * levels.MAX_LEVELS


def start(tournament_id: int, by: Player | None) -> None:
    with _hosting(tournament_id, by) as event:
        if event.status != Tournament.Status.REGISTERING:
            raise Illegal("already_started", "The tournament has started already.")
        if event.entrants < (least := event.format.min_entrants):
            raise Illegal("too_few_players", f"It takes {least} entrants to start.", minimum=least)
        announce(event, "host_start", by)
        seating.start(event)


def pause(tournament_id: int, by: Player | None, *, paused: bool = True) -> None:
    """The clock stops now, and each table when its hand ends."""
    with _hosting(tournament_id, by) as event:
        require_running(event)
        if event.is_paused != paused:
            event.is_paused = paused
            announce(event, "pause" if paused else "resume", by)
            release_tables(event)


def set_level(tournament_id: int, by: Player | None, number: int) -> None:
    """To the start of that level, from the next hand. It also ends a break."""
    if not 1 <= number <= HIGHEST_LEVEL:
        raise Malformed(
            "bad_level", f"Levels are numbered from 1 to {HIGHEST_LEVEL}.", minimum=1, maximum=HIGHEST_LEVEL
        )
    with _hosting(tournament_id, by) as event:
        require_running(event)
        announce(event, "set_level", by, number=number)
        set_clock(event, levels.start_of(event.format.levels, number))


def remove(tournament_id: int, by: Player | None, player_id: int) -> None:
    """Before the start, with a refund. After it, they finish in the next place and their chips leave play."""
    with _hosting(tournament_id, by) as event:
        entry = registration.entry_of(event, player_id)
        announce(event, "remove", by, name=entry.player.username)
        if event.status == Tournament.Status.REGISTERING:
            return registration.withdraw(event, entry)
        if entry.table_id is None or entry.is_removed:
            raise Illegal("eliminated", "That player is out of the tournament.")
        entry.is_removed = True
        entry.save(update_fields=["is_removed"])
        perform(entry.table_id, commands.StopWaiting(entry.player.person.id, for_good=True))
        deals.call_off(event, by)
        return release_tables(event)


def leave_tournaments(player: Player) -> list[str]:
    entered = [entry.tournament for entry in live_entries().filter(player=player).select_related("tournament")]
    return leave_each(player, entered, lambda tournament: remove(tournament.pk, None, player.pk))


def add_bot(tournament_id: int, by: Player | None) -> None:
    with _hosting(tournament_id, by) as event:
        pool = [bot.id for bot in players.bots()]
        bot = Player.objects.filter(pk__in=pool).exclude(entries__tournament=event).order_by("pk").first()
        if bot is None:
            raise Illegal("no_more_bots", f"All {len(pool)} bots are in this tournament.", maximum=len(pool))
        announce(event, "add_bot", by, name=bot.username)
        registration.enter(event, bot)


def cancel(tournament_id: int, by: Player | None) -> None:
    with _hosting(tournament_id, by) as event:
        announce(event, "cancel", by)
        results.cancel(event)


@contextmanager
def _hosting(tournament_id: int, by: Player | None) -> Iterator[Tournament]:
    with directing(tournament_id) as event:
        if by is not None and by.pk != event.owner_id:
            raise Illegal("not_host", "Only the host can do that.")
        if event.ended_at:
            raise Illegal("closed", "This tournament has ended.")
        yield event
