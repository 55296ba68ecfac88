"""Sharing a tournament's hosting, and passing it on."""

from django.db.models import F
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.models import Player, Tournament
from tables.shared import topics
from tables.tournaments.actions import registration, results
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import release_tables
from tables.tournaments.commands import AddCoHost, RemoveCoHost

MAX_CO_HOSTS = 10


def add(tournament: Tournament, command: AddCoHost) -> None:
    entry = registration.entry_of(tournament, command.player)
    if command.player in tournament.host_ids:
        return
    if entry.player.is_bot or entry.is_removed or not entry.player.is_active or not tournament.owner_id:
        raise Illegal("cannot_host", _("That player cannot be a host."))
    if len(tournament.co_hosts) >= MAX_CO_HOSTS:
        message = _("A tournament has at most %(count)s co-hosts.") % {"count": MAX_CO_HOSTS}
        raise Illegal("too_many_hosts", message, maximum=MAX_CO_HOSTS)
    tournament.co_hosts.append(command.player)
    announce(tournament, "add_co_host", command.by, player=command.player)


def remove(tournament: Tournament, command: RemoveCoHost) -> None:
    if command.player == tournament.owner_id:
        raise Illegal("is_owner", _("The tournament's own host cannot be removed."))
    if command.player in tournament.co_hosts:
        tournament.co_hosts.remove(command.player)
        announce(tournament, "remove_co_host", command.by, player=command.player)
        topics.changed(topics.games_of(command.player))


def step_down(tournament: Tournament, host: Player) -> None:
    """For a host who is banned or deletes their account."""
    if host.pk != tournament.owner_id:
        return remove(tournament, RemoveCoHost(None, host.pk))
    if heir := _next_host(tournament):
        tournament.owner_id = heir
        tournament.co_hosts = [pk for pk in tournament.co_hosts if pk != heir]
        announce(tournament, "new_host", player=heir)
    elif tournament.status == Tournament.Status.REGISTERING:
        announce(tournament, "no_host")
        results.cancel(tournament)
    elif tournament.pause_reason == "host":  # Only bots are left, and nobody could resume their game.
        tournament.is_paused = False
        announce(tournament, "resume")
        release_tables(tournament)
    return None


def _next_host(tournament: Tournament) -> int | None:
    """The first co-host. Failing that the earliest entrant, and rather one who is still in and at the table."""
    if tournament.co_hosts:
        return int(tournament.co_hosts[0])
    people = tournament.entries.filter(is_removed=False, player__is_bot=False, player__is_active=True)
    candidates = people.exclude(player=tournament.owner_id).order_by(
        F("place").asc(nulls_first=True), "is_absent", "pk"
    )
    return candidates.values_list("player", flat=True).first()
