"""What a tournament's hosts, and admins, can do to it. Each act goes in its log."""

from engine.errors import Illegal, Malformed
from engine.table.commands import StopWaiting
from engine.tournament import levels
from tables.accounts.actions import players
from tables.models import Player, Tournament
from tables.play.write_path import perform
from tables.tournaments import commands
from tables.tournaments.actions import deals, registration, results, seating
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import release_tables, require_running, set_clock

HIGHEST_LEVEL = 2 * levels.MAX_LEVELS


def start(tournament: Tournament, command: commands.Start) -> None:
    if tournament.status != Tournament.Status.REGISTERING:
        raise Illegal("already_started", "The tournament has started already.")
    if tournament.entrants < (least := tournament.format.min_entrants):
        raise Illegal("too_few_players", f"It takes {least} entrants to start.", minimum=least)
    announce(tournament, "host_start", command.by)
    seating.start(tournament)


def pause(tournament: Tournament, command: commands.Pause | commands.Resume) -> None:
    require_running(tournament)
    paused = isinstance(command, commands.Pause)
    if tournament.is_paused != paused:
        tournament.is_paused = paused
        announce(tournament, command.name, command.by)
        release_tables(tournament)


def set_level(tournament: Tournament, command: commands.SetLevel) -> None:
    if not 1 <= command.number <= HIGHEST_LEVEL:
        message = f"Levels are numbered from 1 to {HIGHEST_LEVEL}."
        raise Malformed("bad_level", message, minimum=1, maximum=HIGHEST_LEVEL)
    require_running(tournament)
    announce(tournament, "set_level", command.by, number=command.number)
    set_clock(tournament, levels.start_of(tournament.format.levels, command.number))


def remove(tournament: Tournament, command: commands.Remove) -> None:
    entry = registration.entry_of(tournament, command.player)
    announce(tournament, "remove", command.by, name=entry.player.username)
    if tournament.status == Tournament.Status.REGISTERING:
        return registration.withdraw(tournament, entry)
    if entry.table_id is None or entry.is_removed:
        raise Illegal("eliminated", "That player is out of the tournament.")
    entry.is_removed = True
    entry.save(update_fields=["is_removed"])
    perform(entry.table_id, StopWaiting(entry.player.person.id, for_good=True))
    deals.call_off(tournament, command.by)
    return release_tables(tournament)


def add_bot(tournament: Tournament, command: commands.AddBot) -> None:
    pool = [bot.id for bot in players.bots()]
    bot = Player.objects.filter(pk__in=pool).exclude(entries__tournament=tournament).order_by("pk").first()
    if bot is None:
        raise Illegal("no_more_bots", f"All {len(pool)} bots are in this tournament.", maximum=len(pool))
    announce(tournament, "add_bot", command.by, name=bot.username)
    registration.enter(tournament, bot)


def cancel(tournament: Tournament, command: commands.Cancel) -> None:
    announce(tournament, "cancel", command.by)
    results.cancel(tournament)
