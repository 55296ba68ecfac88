"""Every change to a table goes through `apply`, which carries out a command and then whatever follows from it."""

from collections.abc import Callable
from typing import Any

from engine import deck
from engine.errors import Illegal
from engine.events import Event
from engine.hand import Hand
from engine.language import gettext as _
from engine.table import (
    between_hands,
    buy_ins,
    clocks,
    commands,
    directing,
    handing_over,
    hosting,
    play,
    removal,
    rotation,
    sealing,
    seating,
    voiding,
)
from engine.table.commands import Command
from engine.table.state import Context, Offers, TableState


def _always(time: int) -> bool:
    return True


def apply(
    table: TableState,
    command: Command,
    now: int,
    shuffle: deck.Shuffle = deck.shuffle,
    *,
    offers: Offers | None = None,
    was_up_since: Callable[[int], bool] = _always,
) -> tuple[TableState, list[Event]]:
    if table.closed:
        if isinstance(command, commands.Tick):
            return table, []
        raise Illegal("closed", _("This game has ended."))
    directing.check_kind(table, command)
    if isinstance(command, commands.HostCommand):
        hosting.require_host(table, command)
    elif table.shut_out and isinstance(command, commands.PlayerCommand):
        removal.check_not_shut_out(table, command)
    if isinstance(command, (commands.Reserve, commands.Sit, commands.Wait)):
        handing_over.check_not_successor(table, command.by)
    context = Context(now, shuffle, offers, was_up_since)
    table = play.run_hand(_HANDLERS[type(command)](table, command, context), context)
    return _follow_up(table, context), context.events


def deal(table: TableState, button: int | None, shuffle: deck.Shuffle) -> tuple[TableState, list[Event]]:
    """Starts a hand at a manual table that stores no log. The forced bets are made, and the first cards are due."""
    context = Context(0, shuffle, None, _always, logs_opening=False)
    return sealing.deal_now(table, context, button), context.events


def end_hand(table: TableState, hand: Hand, turns: int) -> tuple[TableState, list[Event]]:
    """Brings a manual table up to date with its hand, which the caller has played to the end in `turns` more turns."""
    context = Context(0, deck.shuffle, None, _always)
    return _follow_up(play.end_hand(table, hand, turns, context), context), context.events


def _follow_up(table: TableState, context: Context) -> TableState:
    if table.closing:
        table = sealing.abandon(table, context)
    if is_pending := seating.has_changes_pending(table):
        table = handing_over.change_players(between_hands.settle_stacks(table, context), context)
    if table.live_hand or table.seal:
        return seating.change_seats(table, context) if is_pending else table
    if table.settings.tournament:
        return directing.await_director(table, context)
    return between_hands.advance(table, context)


def _tick(table: TableState, command: commands.Tick, context: Context) -> TableState:
    hand = table.live_hand
    if clock := clocks.expired_clock(table, context.now):
        if clocks.was_interrupted(clock, context):  # Nobody loses a hand or a seat because of an outage.
            return seating.extend_reservations(clocks.restart_clock(table, clock, context), context)
        if hand is None:
            return rotation.set_game(table, clock.seat, table.game, context)
        return play.time_out(table, hand, clock.seat, context)
    if hand is None and table.deal_at is not None:
        return sealing.tick(table, table.deal_at, context)
    return table


_HANDLERS: dict[type[Command], Callable[[TableState, Any, Context], TableState]] = {
    commands.Tick: _tick,
    commands.NoteTimeSetBack: lambda table, command, context: clocks.after_set_back(table, context),
    commands.Deal: lambda table, command, context: sealing.deal_now(table, context, command.button),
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
    commands.Remove: removal.remove,
    commands.LetBack: removal.let_back,
    commands.Mute: removal.mute,
    commands.PassHosting: hosting.pass_hosting,
    commands.NoteClaim: handing_over.note_claim,
    commands.HandOver: handing_over.hand_over,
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
    commands.StopWaiting: directing.stop_waiting,
    commands.Hold: directing.hold,
    commands.Redraw: directing.redraw,
    commands.DealLevel: directing.deal_level,
    commands.Restrict: directing.restrict,
    commands.CloseTable: directing.close_table,
}
