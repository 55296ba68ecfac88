"""Removing people from a tournament, letting them back, muting them, and keeping strangers out."""

from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Illegal
from engine.table.commands import StopWaiting
from engine.table.removal import MAX_LISTED
from tables.models import Entry, Table, Tournament
from tables.models.tables import new_key
from tables.play.write_path import perform
from tables.shared import topics
from tables.tournaments import commands
from tables.tournaments.actions import co_hosts, deals, registration
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import release_tables, restrict_tables
from tables.tournaments.queries.standings import people
from tables.tournaments.wallet_rules import bank_chips_refusal


def remove(tournament: Tournament, command: commands.Remove) -> None:
    """A person whom a host removes is also shut out, even if they have gone out already or only watch."""
    player = command.player
    is_by_another_host = command.by is not None and command.by.pk != player
    if is_by_another_host and player in tournament.host_ids:
        co_hosts.remove(tournament, commands.RemoveCoHost(command.by, player))
        shuts_out = True
    else:
        shuts_out = is_by_another_host and player not in tournament.shut_out and _is_known(tournament, player)
    announce(tournament, "remove", command.by, player=player)
    if not shuts_out or tournament.entries.filter(player=player, place=None, is_removed=False).exists():
        _take_out_of_play(tournament, registration.entry_of(tournament, player), command)
    if shuts_out:
        tournament.entries.filter(player=player).update(is_removed=True)
        tournament.shut_out = _with(tournament.shut_out, player)
        tournament.removals += [player] if tournament.started_at else []
        topics.changed(topics.games_of(player))
    if tournament.awaits_re_entry:  # The tournament may have been waiting for this player alone.
        release_tables(tournament)
    if command.replace_link:
        replace_link(tournament, command)


def let_back(tournament: Tournament, command: commands.LetBack) -> None:
    if command.player not in tournament.shut_out:
        raise Illegal("stale", _("That player is not shut out."))
    if tournament.entries.filter(player=command.player, table__isnull=False).exists():
        raise Illegal("hand_in_progress", _("That player is still in a hand. Let them back once it has ended."))
    tournament.shut_out.remove(command.player)
    tournament.entries.filter(player=command.player).update(is_removed=False, has_declined_re_entry=True)
    announce(tournament, "let_back", command.by, player=command.player)
    topics.changed(topics.games_of(command.player))


def mute(tournament: Tournament, command: commands.Mute) -> None:
    if command.player == tournament.owner_id:
        raise Illegal("is_owner", _("The tournament's own host cannot be muted."))
    if not _is_known(tournament, command.player):
        raise Illegal("not_registered", _("That player is not in this tournament."))
    if command.player not in tournament.muted:
        tournament.muted = _with(tournament.muted, command.player)
        announce(tournament, "mute", command.by, player=command.player)


def unmute(tournament: Tournament, command: commands.Unmute) -> None:
    if command.player in tournament.muted:
        tournament.muted.remove(command.player)
        announce(tournament, "unmute", command.by, player=command.player)


def set_spectators(tournament: Tournament, command: commands.BarSpectators | commands.AllowSpectators) -> None:
    if tournament.no_spectators != isinstance(command, commands.BarSpectators):
        tournament.no_spectators = not tournament.no_spectators
        announce(tournament, command.name, command.by)


def set_figures(tournament: Tournament, command: commands.HideFigures | commands.ShowFigures) -> None:
    if tournament.no_figures != isinstance(command, commands.HideFigures):
        tournament.no_figures = not tournament.no_figures
        announce(tournament, command.name, command.by)


def replace_link(tournament: Tournament, command: commands.HostCommand) -> None:
    """A table's page leads to its tournament, so every table gets a new link as well."""
    if command.by is None:
        raise Illegal("not_host", _("Only the host can do that."))
    tournament.former_keys.append(tournament.key)
    tournament.key = new_key()
    announce(tournament, "replace_link", command.by)
    restrict_tables(tournament, replace(tournament.restrictions, link_replaced_by=command.by.person))
    stopped = list(tournament.tables.filter(Q(is_closed=True) | Q(is_halted=True)).only("key", "former_keys"))
    for table in stopped:
        table.former_keys, table.key = [*table.former_keys, table.key], new_key()
    Table.objects.bulk_update(stopped, ["key", "former_keys"], batch_size=200)


def _take_out_of_play(tournament: Tournament, entry: Entry, command: commands.Remove) -> None:
    if tournament.status == Tournament.Status.REGISTERING:
        return registration.withdraw(tournament, entry)
    if entry.table_id is None or entry.is_removed:
        raise Illegal("eliminated", _("That player is out of the tournament."))
    if command.by and entry.player.is_bot and (refusal := bank_chips_refusal(tournament)):
        raise refusal
    entry.is_removed = True
    entry.save(update_fields=["is_removed"])
    perform(entry.table_id, StopWaiting(entry.player.person.id, for_good=True))
    deals.call_off(tournament, command.by)
    return release_tables(tournament)


def _is_known(tournament: Tournament, player: int) -> bool:
    """Otherwise a host could read any player's name out of the log, by guessing ids."""
    return people(tournament).filter(pk=player).exists()


def _with(players: list[int], player: int) -> list[int]:
    if len(players) >= MAX_LISTED:
        message = _("A tournament can shut out, or mute, at most %(count)s people. Replace its link instead.")
        raise Illegal("too_many_players", message % {"count": MAX_LISTED}, maximum=MAX_LISTED)
    return [*players, player]
