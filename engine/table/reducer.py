"""The one door to a table: carry out a command, then do whatever follows from it."""

from collections.abc import Callable
from typing import Any

from engine import deck
from engine.errors import Illegal
from engine.events import Event
from engine.table import (
    buy_ins,
    clocks,
    commands,
    directing,
    hosting,
    interval,
    play,
    rotation,
    sealing,
    seating,
    voiding,
)
from engine.table.commands import Command
from engine.table.state import Moment, Offers, Table


def apply(
    table: Table, command: Command, now: int, shuffle: deck.Shuffle = deck.shuffle, *, offers: Offers | None = None
) -> tuple[Table, list[Event]]:
    if table.closed:
        if isinstance(command, commands.Tick | commands.RestartClock):
            return table, []
        raise Illegal("closed", "This game has ended.")
    directing.check_kind(table, command)
    if isinstance(command, commands.HostCommand):
        hosting.require_host(table, command)
    moment = Moment(now, shuffle, offers)
    table = play.run_hand(_HANDLERS[type(command)](table, command, moment), moment)
    table = interval.settle_stacks(sealing.abandon(table, moment) if table.closing else table, moment)
    if table.live_hand or table.seal:
        table = seating.change_seats(table, moment)
    elif table.settings.tournament:
        table = directing.await_director(table, moment)
    else:
        table = interval.between_hands(table, moment)
    return table, moment.events


def _after_outage(table: Table, command: Command, moment: Moment) -> Table:
    """Nobody loses a hand or a seat for the server's absence."""
    return seating.hold_seats(clocks.restart_clock(table, moment), moment)


def _tick(table: Table, command: commands.Tick, moment: Moment) -> Table:
    hand, clock = table.live_hand, table.clock
    if clock is not None and clock.ends <= moment.now and not table.settings.manual:
        if moment.now - clock.ends > clocks.OUTAGE_MS:
            return _after_outage(table, command, moment)
        if hand is None:
            return rotation.set_game(table, clock.seat, table.game, moment)
        return play.time_out(table, hand, clock.seat, moment)
    if hand is None and table.deal_at is not None:
        return sealing.tick(table, table.deal_at, moment)
    return table


_HANDLERS: dict[type[Command], Callable[[Table, Any, Moment], Table]] = {
    commands.Tick: _tick,
    commands.RestartClock: _after_outage,
    commands.Deal: lambda table, command, moment: sealing.deal_now(table, moment, command.button),
    commands.PostOdds: play.post_odds,
    commands.Void: voiding.void,
    commands.Act: play.act,
    commands.Choose: rotation.choose,
    commands.Reserve: seating.reserve,
    commands.Sit: seating.sit,
    commands.Wait: seating.wait,
    commands.SitOut: seating.sit_out,
    commands.SitIn: seating.sit_in,
    commands.Prefer: seating.prefer,
    commands.Leave: seating.leave,
    commands.TopUp: buy_ins.top_up,
    commands.Approve: hosting.approve,
    commands.Decline: hosting.decline,
    commands.Pause: hosting.pause,
    commands.Resume: hosting.pause,
    commands.Remove: hosting.remove,
    commands.ForceSitOut: hosting.force_sit_out,
    commands.CorrectStack: hosting.correct_stack,
    commands.Configure: hosting.configure,
    commands.AddBot: hosting.add_bot,
    commands.SetHost: hosting.set_host,
    commands.CallBombPot: hosting.call_bomb_pot,
    commands.ReplaceLink: hosting.replace_link,
    commands.EndGame: hosting.end_game,
    commands.Arrive: directing.arrive,
    commands.Depart: directing.depart,
    commands.AddChips: directing.add_chips,
    commands.Excuse: directing.excuse,
    commands.Hold: directing.hold,
    commands.Redraw: directing.redraw,
    commands.DealLevel: directing.deal_level,
    commands.Dismiss: directing.dismiss,
}
