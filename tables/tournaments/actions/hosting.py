"""What a tournament's hosts, and admins, can do to it. Each act goes in its log."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.errors import Illegal, Malformed
from engine.tournament import levels
from tables.accounts.actions import players
from tables.models import Player, Tournament
from tables.shared import clock
from tables.tournaments import commands
from tables.tournaments.actions import registration, results, seating
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import release_tables, require_running, set_clock
from tables.tournaments.wallet_rules import bank_chips_refusal, bot_refusal

HIGHEST_LEVEL = 2 * levels.MAX_LEVELS


def start(tournament: Tournament, command: commands.Start) -> None:
    if tournament.status != Tournament.Status.REGISTERING:
        raise Illegal("already_started", _("The tournament has started already."))
    if tournament.entrants < (least := tournament.format.min_entrants):
        message = ngettext("It takes %(count)s entrant to start.", "It takes %(count)s entrants to start.", least)
        raise Illegal("too_few_players", message % {"count": least}, minimum=least)
    announce(tournament, "host_start", command.by)
    seating.start(tournament)


def pause(tournament: Tournament, command: commands.Pause) -> None:
    """An admin's pause takes the place of a host's."""
    require_running(tournament)
    is_admin = command.by is None
    if not tournament.is_paused or (is_admin and not tournament.is_paused_by_admin):
        _set_pause(tournament, command, is_paused=True)


def resume(tournament: Tournament, command: commands.Resume) -> None:
    require_running(tournament)
    if tournament.is_paused_by_admin and command.by:
        raise Illegal("paused_by_admin", _("The site's operator paused this tournament, and only they can resume it."))
    if tournament.is_paused:
        _set_pause(tournament, command, is_paused=False)
    elif tournament.is_abandoned:
        raise Illegal("abandoned", _("Every player is away. Play goes on as soon as one of them is back."))


def _set_pause(tournament: Tournament, command: commands.HostCommand, *, is_paused: bool) -> None:
    tournament.is_paused, tournament.is_paused_by_admin = is_paused, is_paused and command.by is None
    tournament.idle_since = clock.as_datetime(clock.now())
    announce(tournament, command.name, command.by)
    release_tables(tournament)


def set_level(tournament: Tournament, command: commands.SetLevel) -> None:
    if not 1 <= command.number <= HIGHEST_LEVEL:
        message = _("Levels are numbered from 1 to %(most)s.") % {"most": HIGHEST_LEVEL}
        raise Malformed("bad_level", message, minimum=1, maximum=HIGHEST_LEVEL)
    require_running(tournament)
    if command.by and (refusal := bank_chips_refusal(tournament)):
        raise refusal
    announce(tournament, "set_level", command.by, number=command.number)
    set_clock(tournament, levels.start_of(tournament.format.levels, command.number))


def add_bot(tournament: Tournament, command: commands.AddBot) -> None:
    if refusal := bot_refusal(tournament):
        raise refusal
    pool = [bot.id for bot in players.bots()]
    bot = Player.objects.filter(pk__in=pool).exclude(entries__tournament=tournament).order_by("pk").first()
    if bot is None:
        message = _("All %(count)s bots are in this tournament.") % {"count": len(pool)}
        raise Illegal("no_more_bots", message, maximum=len(pool))
    announce(tournament, "add_bot", command.by, player=bot.pk)
    registration.enter(tournament, bot, command.level)


def cancel(tournament: Tournament, command: commands.Cancel) -> None:
    announce(tournament, "cancel", command.by)
    results.cancel(tournament)
