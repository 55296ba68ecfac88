"""The dealer's part in a hand: take actions, deal, and act for whoever is gone."""

from collections.abc import Sequence

from engine import hand as hands
from engine.cards import rank_of
from engine.errors import Illegal, Malformed
from engine.events import Event, FinishingStack
from engine.hand import Action, ActionKind, Hand
from engine.language import gettext as _
from engine.records import replace
from engine.table import clocks, pace, rotation, sealing, seating
from engine.table.commands import Act, PostOdds
from engine.table.state import Context, Odds, Seat, TableState, about

TIMEOUTS_TO_SIT_OUT = 2

DEAL = Action("deal")
_SHOWN_AT_SEAT = {"fold", "check", "call", "bet", "raise", "bring_in", "draw", "muck"}


def act(table: TableState, command: Act, context: Context) -> TableState:
    hand, index = table.hand, table.index_in_hand(command.by.id)
    if command.action == "deal":
        raise Malformed("unknown_action", _("Only the dealer deals."))
    if hand is None or command.hand != table.hand_number:
        raise Illegal("stale", _("That hand is not being played."), hand=table.hand_number, turn=table.turn)
    if index is None:
        raise Illegal("not_in_hand", _("You are not in this hand."))
    action = Action(command.action, index, command.amount, command.cards)
    if hand.phase == "over":
        if command.action not in ("show", "rabbit"):
            raise Illegal("stale", _("That hand is over."), hand=table.hand_number, turn=table.turn)
        return _after_the_hand(table, hand, action, context)
    if command.turn != table.turn:
        raise Illegal("stale", _("That turn has passed."), hand=table.hand_number, turn=table.turn)
    table, number = clocks.charge_time_bank(table, context), hand.players[index].seat
    if (seat := table.seat(number)).timeouts:
        table = table.with_seat(number, replace(seat, timeouts=0))
    return _advance(table, hand, action, context)


def post_odds(table: TableState, command: PostOdds, context: Context) -> TableState:
    hand = table.live_hand
    if hand is None or (command.hand, command.cards_dealt) != (table.hand_number, clocks.cards_dealt(hand)):
        raise Illegal("stale", _("Those odds are out of date."))
    if len(command.equity) != len(hand.players):
        raise Malformed("bad_field", _("Odds have one figure for each player dealt in."), field="equity")
    return replace(table, odds=Odds(command.cards_dealt, command.equity))


def time_out(table: TableState, hand: Hand, number: int, context: Context) -> TableState:
    if hand.phase in ("bet", "discard"):
        seat = table.seat(number)
        context.announce({"type": "timeout", **about(seat), "seat": number})
        timeouts = seat.timeouts + 1
        away = timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.bot
        if away:
            table = seating.take_break(table, number, context)
        table = table.with_seat(number, replace(table.seat(number), timeouts=timeouts, time_bank=0, absent=away))
    return _advance(table, hand, _default_action(hand, folds=False), context)


def run_hand(table: TableState, context: Context) -> TableState:
    """Go on until the hand is over, or waits for a player or for a pause to end."""
    hand = table.live_hand
    if hand is None:
        return table
    is_pause_over = not hand.queue and table.deal_at is not None and table.deal_at <= context.now
    if action := DEAL if is_pause_over else dealers_action(table, hand):
        return _advance(table, hand, action, context)
    is_timed = (table.clock if hand.queue else table.deal_at) is not None
    return table if is_timed else waiting(table, hand, (), 1, context.now)


def waiting(table: TableState, hand: Hand, events: Sequence[Event], turns: int, now: int) -> TableState:
    """The table with its unfinished hand as it is after these events, and the wait for the next action begun."""
    after = table.draft()
    after.hand, after.seats = hand, _with_last_actions(table.seats, events)
    if hand.queue:
        after.turn += turns
        after.clock = clocks.fresh_clock(table, hand, hand.players[hand.queue[0]].seat, now)
        after.deal_at = None
    else:
        after.clock, after.deal_at = None, now + pace.run_out_pause(table)
    return after.freeze()


def _advance(table: TableState, hand: Hand, action: Action | None, context: Context) -> TableState:
    """The action, and then the dealer's."""
    first = len(context.events)
    while action is not None:
        before = hand
        hand, events = hands.apply(hand, action)
        if action is DEAL and table.proof and any(event["type"] == "reshuffle" for event in events):
            table = sealing.note_reshuffle(table, before, hand, context)
        context.events += events
        action = dealers_action(table, hand)
    if hand.phase == "over":
        return end_hand(table, hand, 0, context)
    return waiting(table, hand, context.events[first:], 1, context.now)


def dealers_action(table: TableState, hand: Hand) -> Action | None:
    """A deal, or a move for a player who is not asked. None if the hand is over or must wait."""
    if hand.queue:
        seat = table.seats[hand.players[hand.queue[0]].seat]
        if seat is not None and (seat.absent or (hand.phase == "show" and seat.auto_muck)):
            return _default_action(hand, folds=seat.leaving or table.settings.tournament)
        return None
    if hand.phase == "over":
        return None
    if table.settings.manual or table.settings.skip_pauses:
        return DEAL
    is_run_out = hand.street > 0 and not hand.two_can_bet() and not hand.rules.game.has_draws
    return None if is_run_out and not pace.is_left_to_bots(table, hand) else DEAL


def _default_action(hand: Hand, *, folds: bool) -> Action:
    """The cheapest move: check, stand pat, run it once or muck. With `folds`, fold even when a check is free."""
    if hand.phase == "show":
        return Action("muck", hand.turn)
    legal = hands.legal(hand)
    if hand.phase == "discard" and hand.turn is not None:
        lowest_first = sorted(hand.players[hand.turn].cards, key=rank_of)
        return Action("discard", hand.turn, cards=tuple(lowest_first[: legal.min_discards]))
    preferred: tuple[ActionKind, ...] = ("fold" if folds else "check", "fold", "bring_in", "run_once")
    return Action(next(kind for kind in preferred if kind in legal.actions), hand.turn)


def _with_last_actions(seats: tuple[Seat | None, ...], events: Sequence[Event]) -> tuple[Seat | None, ...]:
    """Each seat shows its player's latest action on this street."""
    after = list(seats)
    for event in events:
        if event["type"] in _SHOWN_AT_SEAT:
            number = event["seat"]  # type: ignore[typeddict-item]
            after[number] = _showing(after[number], event["type"])
        elif event["type"] == "street":
            after = [_showing(seat, None) if seat and seat.last_action else seat for seat in after]
    return tuple(after)


def _showing(seat: Seat | None, last_action: str | None) -> Seat:
    assert seat is not None
    after = seat.draft()
    after.last_action = last_action
    return after.freeze()


def end_hand(table: TableState, hand: Hand, turns: int, context: Context) -> TableState:
    stacks: list[FinishingStack] = []
    seats = list(table.seats)
    for player in hand.players:
        stacks.append({"seat": player.seat, "stack": player.stack})
        seat = table.seat(player.seat).draft()
        seat.stack, seat.last_action = player.stack, None
        seats[player.seat] = seat.freeze()
    context.announce({"type": "hand_end", "audience": None, "hand": table.hand_number, "stacks": stacks})
    after = table.draft()
    after.hand, after.seats, after.rest_until = hand, tuple(seats), context.now + pace.result_pause(table, hand)
    after.turn += turns
    after.clock = after.deal_at = after.odds = None
    return rotation.count_hand(after.freeze(), len(hand.players), context)


def _after_the_hand(table: TableState, hand: Hand, action: Action, context: Context) -> TableState:
    """Shows cards or hunts the rabbit, and delays the next deal a little so that players can see the cards."""
    hand, events = hands.apply(hand, action)
    context.events += events
    if events and table.deal_at is not None:
        latest = table.rest_until + 2 * pace.RESULT_PAUSE_MS
        table = replace(table, deal_at=max(table.deal_at, min(context.now + pace.RESULT_PAUSE_MS, latest)))
    return replace(table, hand=hand)
