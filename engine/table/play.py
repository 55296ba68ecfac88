"""The dealer's part in a hand: take actions, deal, and act for whoever is gone."""

from engine import hand as hands
from engine.cards import rank_of
from engine.errors import Illegal, Malformed
from engine.events import FinishingStack
from engine.hand import Action, ActionKind, Hand
from engine.records import replace
from engine.table import clocks, rotation, sealing, seating
from engine.table.commands import Act, PostOdds
from engine.table.state import Context, Odds, TableState, about

TIMEOUTS_TO_SIT_OUT = 2
RUN_OUT_PAUSE_MS = 2_000
RESULT_PAUSE_MS = 2_500
SHOWDOWN_PAUSE_MS = 2_000  # Added to the pause for each winning hand that is shown.
LONGEST_PAUSE_MS = 10_000


def act(table: TableState, command: Act, context: Context) -> TableState:
    hand, index = table.hand, table.index_in_hand(command.by.id)
    if command.action == "deal":
        raise Malformed("unknown_action", "Only the dealer deals.")
    if hand is None or command.hand != table.hand_number:
        raise Illegal("stale", "That hand is not being played.", hand=table.hand_number, turn=table.turn)
    if index is None:
        raise Illegal("not_in_hand", "You are not in this hand.")
    action = Action(command.action, index, command.amount, command.cards)
    if hand.phase == "over":
        if command.action not in ("show", "rabbit"):
            raise Illegal("stale", "That hand is over.", hand=table.hand_number, turn=table.turn)
        return _after_the_hand(table, hand, action, context)
    if command.turn != table.turn:
        raise Illegal("stale", "That turn has passed.", hand=table.hand_number, turn=table.turn)
    number = hand.players[index].seat
    table = clocks.charge_time_bank(table, context)
    return _advance(table.with_seat(number, replace(table.seat(number), timeouts=0)), hand, action, context)


def post_odds(table: TableState, command: PostOdds, context: Context) -> TableState:
    hand = table.live_hand
    if hand is None or (command.hand, command.cards_dealt) != (table.hand_number, clocks.cards_dealt(hand)):
        raise Illegal("stale", "Those odds are out of date.")
    if len(command.equity) != len(hand.players):
        raise Malformed("bad_field", "Odds have one figure for each player dealt in.", field="equity")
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
    while (hand := table.live_hand) is not None:
        if hand.turn is None:
            is_run_out = hand.street > 0 and len(hand.can_bet()) < 2 and not hand.rules.game.has_draws
            if is_run_out and not (table.settings.manual or table.settings.skip_pauses):
                if table.deal_at is None:
                    return replace(table, deal_at=context.now + RUN_OUT_PAUSE_MS)
                if table.deal_at > context.now:
                    return table
            table = _advance(table, hand, Action("deal"), context)
            continue
        number = hand.players[hand.turn].seat
        seat = table.seat(number)
        if not seat.absent and not (hand.phase == "show" and seat.auto_muck):
            return table if table.clock else clocks.start_clock(table, number, context)
        table = _advance(table, hand, _default_action(hand, folds=seat.leaving or table.settings.tournament), context)
    return table


def _default_action(hand: Hand, *, folds: bool) -> Action:
    """The cheapest move: check, stand pat, run it once or muck. With `folds`, fold even when a check is free."""
    legal = hands.legal(hand)
    if hand.phase == "discard" and hand.turn is not None:
        lowest_first = sorted(hand.players[hand.turn].cards, key=rank_of)
        return Action("discard", hand.turn, cards=tuple(lowest_first[: legal.min_discards]))
    preferred: tuple[ActionKind, ...] = ("fold" if folds else "check", "fold", "bring_in", "run_once", "muck")
    return Action(next(kind for kind in preferred if kind in legal.actions), hand.turn)


def _advance(table: TableState, hand: Hand, action: Action, context: Context) -> TableState:
    before = hand
    hand, events = hands.apply(hand, action)
    if action.kind == "deal" and any(event["type"] == "reshuffle" for event in events):
        table = sealing.note_reshuffle(table, before, hand, context)
    context.events += events
    seats = list(table.seats)
    for event in events:
        if event["type"] in ("fold", "check", "call", "bet", "raise", "bring_in", "draw", "muck"):
            seats[event["seat"]] = replace(table.seat(event["seat"]), last_action=event["type"])
        elif event["type"] == "street":
            seats = [replace(seat, last_action=None) if seat and seat.last_action else seat for seat in seats]
    table = replace(table, hand=hand, seats=tuple(seats), clock=None, deal_at=None)
    return _end_hand(table, hand, context) if hand.phase == "over" else table


def _end_hand(table: TableState, hand: Hand, context: Context) -> TableState:
    stacks: list[FinishingStack] = [{"seat": player.seat, "stack": player.stack} for player in hand.players]
    context.announce({"type": "hand_end", "audience": None, "hand": table.hand_number, "stacks": stacks})
    for player in hand.players:
        table = table.with_seat(player.seat, replace(table.seat(player.seat), stack=player.stack, last_action=None))
    named = {(award.player, award.run, award.share) for award in hand.awards if award.share}
    pause = 0 if table.settings.skip_pauses else min(RESULT_PAUSE_MS + SHOWDOWN_PAUSE_MS * len(named), LONGEST_PAUSE_MS)
    return rotation.count_hand(replace(table, rest_until=context.now + pause, odds=None), len(hand.players), context)


def _after_the_hand(table: TableState, hand: Hand, action: Action, context: Context) -> TableState:
    """Shows cards or hunts the rabbit, and delays the next deal a little so that players can see the cards."""
    hand, events = hands.apply(hand, action)
    context.events += events
    if events and table.deal_at is not None:
        latest = table.rest_until + 2 * RESULT_PAUSE_MS
        table = replace(table, deal_at=max(table.deal_at, min(context.now + RESULT_PAUSE_MS, latest)))
    return replace(table, hand=hand)
