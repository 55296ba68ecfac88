"""What a host may do. Each act is announced at once, and none touches a hand in play."""

from typing import Unpack

from engine.amounts import MAX_CHIPS
from engine.errors import Illegal, Malformed
from engine.events import HostAct, HostFacts
from engine.language import gettext as _
from engine.language import ngettext
from engine.records import replace
from engine.table import buy_ins, commands, house_bots, seating
from engine.table.commands import HostCommand
from engine.table.state import Context, Seat, TableState
from engine.wording import PLAYER_WHO_LEFT

_FIXED_SETTINGS = ("decimals", "manual", "brisk", "tournament")


def require_host(table: TableState, command: HostCommand) -> None:
    if command.by is not None and command.by.id not in table.hosts:
        raise Illegal("not_host", _("Only a host can do that."))


def approve(table: TableState, command: commands.Approve, context: Context) -> TableState:
    number, seat = table.require_seat(command.player)
    if not seat.requested or seat.requested != command.amount:
        raise Illegal("stale", _("That request has changed or been answered."))
    announce(context, command, "approve", seat, amount=seat.requested)
    return buy_ins.buy_in(table, number, seat.requested, context)


def decline(table: TableState, command: commands.Decline, context: Context) -> TableState:
    number, seat = table.require_seat(command.player)
    if not seat.requested:
        raise Illegal("stale", _("That request has been answered."))
    announce(context, command, "decline", seat, amount=seat.requested)
    return table.with_seat(number, None if seat.reserved else replace(seat, requested=0))


def pause(table: TableState, command: commands.Pause | commands.Resume, context: Context) -> TableState:
    paused = isinstance(command, commands.Pause)
    if table.paused_by_operator and command.by is not None:
        message = _("Whoever runs this site has paused the game, and only they can resume it.")
        raise Illegal("paused_by_operator", message)
    by_operator = paused and command.by is None
    if (paused, by_operator) != (table.paused, table.paused_by_operator):
        facts: HostFacts = {"after_next_hand": True} if paused and table.seal else {}
        announce(context, command, "pause" if paused else "resume", **facts)
    return replace(table, paused=paused, paused_by_operator=by_operator)


def force_sit_out(table: TableState, command: commands.ForceSitOut, context: Context) -> TableState:
    number, seat = table.require_seat(command.player)
    if seat.bot:
        raise Illegal("is_bot", _("A bot would never sit in again. Remove it instead."))
    announce(context, command, "force_sit_out", seat)
    return seating.take_break(table, number, context)


def correct_stack(table: TableState, command: commands.CorrectStack, context: Context) -> TableState:
    number, seat = table.require_seat(command.player)
    if seat.reserved:
        raise Illegal("not_seated", _("That player has not bought in yet."))
    held = seat.stack + seat.top_up + seat.correction
    if not command.change or not -held <= command.change <= MAX_CHIPS - held:
        message = _("A correction changes the stack, and takes no more than is in it.")
        raise Malformed("bad_amount", message, minimum=-held, maximum=MAX_CHIPS - held)
    announce(context, command, "correct_stack", seat, amount=command.change)
    return table.with_seat(number, replace(seat, correction=seat.correction + command.change))


def configure(table: TableState, command: commands.Configure, context: Context) -> TableState:
    old = table.next_settings or table.settings
    new = old.changed(command.settings)
    before = old.as_json()
    changes = {name: value for name, value in new.as_json().items() if value != before[name]}
    for name in _FIXED_SETTINGS:
        if name in changes:
            message = _("The setting %(name)s cannot change once a table is open.") % {"name": name}
            raise Illegal("fixed_setting", message, field=name)
    if new.seats < (taken := len(table.seats) - len(table.free_seats())):
        message = ngettext("%(count)s seat is taken.", "%(count)s seats are taken.", taken) % {"count": taken}
        raise Illegal("too_many_players", message, field="seats", minimum=taken)
    if not changes:
        return table
    announce(context, command, "configure", settings=changes)
    return replace(table, next_settings=new)


def add_bot(table: TableState, command: commands.AddBot, context: Context) -> TableState:
    bot = next((bot for bot in command.bots if table.seat_of(bot.id) is None), None)
    if bot is None or not seating.has_room(table):
        raise Illegal("table_full", _("Every seat is taken."))
    announce(context, command, "add_bot", player=bot.id, name=bot.name)
    return house_bots.seat_bot(table, bot, context, command.level)


def set_host(table: TableState, command: commands.SetHost, context: Context) -> TableState:
    player = command.player
    if table.hosts[:1] == (player,):
        raise Illegal("is_owner", _("Whoever opened the table stays its host."))
    # A co-host who has left keeps their powers, so those can be taken away without a seat.
    has_left = player in table.hosts and table.seat_of(player) is None
    seat = Seat(player, PLAYER_WHO_LEFT) if has_left else table.require_seat(player)[1]
    if seat.bot:
        raise Illegal("is_bot", _("A bot cannot be a host."))
    if command.host and player in table.shut_out:
        raise Illegal("removed", _("That player has been removed. Let them back first."))
    announce(context, command, "set_host", seat, host=command.host)
    others = tuple(host for host in table.hosts if host != player)
    return replace(table, hosts=(*others, player) if command.host else others)


def pass_hosting(table: TableState, command: commands.PassHosting, context: Context) -> TableState:
    hosts = tuple(host for host in table.hosts if host != command.player)
    if hosts or not table.hosts or command.successor is None:
        return replace(table, hosts=hosts)
    player, name = command.successor
    announce(context, HostCommand(None), "set_host", player=player, name=name, host=True)
    return replace(table, hosts=(player,))


def call_bomb_pot(table: TableState, command: commands.CallBombPot, context: Context) -> TableState:
    settings = table.next_settings or table.settings
    if not any(settings.rules(game).game.has_blinds for game in settings.games):
        raise Illegal("no_bomb_pot", _("Stud games have no bomb pots."))
    announce(context, command, "call_bomb_pot")
    return replace(table, bomb_pot_next=True)


def replace_link(table: TableState, command: HostCommand, context: Context) -> TableState:
    """Whoever has a seat is told the new link, so those whom no host has approved yet lose theirs."""
    announce(context, command, "replace_link")
    for number, seat in table.occupied():
        if seat.reserved and buy_ins.needs_approval(table, seat.player):
            table = seating.stand_up(table, number, context)
    return table


def end_game(table: TableState, command: commands.EndGame, context: Context) -> TableState:
    announce(context, command, "end_game")
    return replace(table, closing=True)


def announce(
    context: Context, command: HostCommand, act: HostAct, seat: Seat | None = None, **facts: Unpack[HostFacts]
) -> None:
    if seat:
        facts["player"], facts["name"] = seat.player, seat.name
    by = command.by.name if command.by else None
    context.announce({"type": "host", "audience": None, "act": act, "by": by, **facts})
