"""Removing a player from a table, letting them back, and muting them."""

from engine.errors import Illegal
from engine.language import gettext as _
from engine.records import replace
from engine.table import commands, hosting, seating
from engine.table.state import Context, TableState

MAX_LISTED = 200  # Each of the two lists is part of every view.

# A removed player may still finish the hand that they are in.
_OPEN_TO_THE_REMOVED = (commands.Act, commands.Leave)


def check_not_shut_out(table: TableState, command: commands.PlayerCommand) -> None:
    if command.by.id in table.shut_out and not isinstance(command, _OPEN_TO_THE_REMOVED):
        raise Illegal("removed", _("A host has removed you from this game."))


def remove(table: TableState, command: commands.Remove, context: Context) -> TableState:
    player, number = command.player, table.seat_of(command.player)
    waiting = next((each for each in table.waiting if each.player == player), None)
    present = waiting if number is None else table.seat(number)
    name = _name(table, command)
    _protect_owner(table, command, _("Whoever opened the table cannot be removed from it."))
    is_bot = number is not None and table.seat(number).bot
    shuts_out = command.by is not None and command.by.id != player and not is_bot
    if present is None and (not shuts_out or player in table.shut_out):
        raise Illegal("not_seated", _("That player has no seat at this table."))
    hosting.announce(context, command, "remove", player=player, name=name)
    if number is not None:
        table = table.with_seat(number, replace(table.seat(number), leaving=True, removed=True, requested=0))
    if waiting:
        table = seating.leave_waiting_list(table, waiting, context)
    if shuts_out:
        hosts = tuple(host for host in table.hosts if host != player)
        table = replace(table, hosts=hosts, shut_out=with_player(table.shut_out, player))
    return hosting.replace_link(table, command, context) if command.replace_link else table


def let_back(table: TableState, command: commands.LetBack, context: Context) -> TableState:
    if command.player not in table.shut_out:
        raise Illegal("stale", _("That player is not shut out."))
    hosting.announce(context, command, "let_back", player=command.player, name=_name(table, command))
    if (number := table.seat_of(command.player)) is not None:  # They still leave, unless they choose to stay.
        table = table.with_seat(number, replace(table.seat(number), removed=False))
    return replace(table, shut_out=_without(table.shut_out, command.player))


def mute(table: TableState, command: commands.Mute, context: Context) -> TableState:
    if command.muted == (command.player in table.muted):
        return table
    _protect_owner(table, command, _("Whoever opened the table cannot be muted."))
    name = _name(table, command)
    hosting.announce(context, command, "mute" if command.muted else "unmute", player=command.player, name=name)
    return replace(table, muted=(with_player if command.muted else _without)(table.muted, command.player))


def _name(table: TableState, command: commands.Remove | commands.LetBack | commands.Mute) -> str:
    names = {seat.player: seat.name for seat in table.seats if seat} | {
        each.player: each.name for each in table.waiting
    }
    if name := names.get(command.player, command.player_name):
        return name
    raise Illegal("not_seated", _("That player has no seat at this table."))


def _protect_owner(table: TableState, command: commands.Remove | commands.Mute, message: str) -> None:
    if command.by is not None and command.by.id != command.player and table.hosts[:1] == (command.player,):
        raise Illegal("is_owner", message)


def with_player(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    if len(others := _without(players, player)) >= MAX_LISTED:
        message = _("A table can shut out, or mute, at most %(most)s people. Replace its link instead.")
        message %= {"most": MAX_LISTED}
        raise Illegal("too_many_players", message, maximum=MAX_LISTED)
    return (*others, player)


def _without(players: tuple[str, ...], player: str) -> tuple[str, ...]:
    return tuple(other for other in players if other != player)
