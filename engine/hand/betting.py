"""Folding, checking, calling and raising."""

from typing import Literal

from engine.errors import Illegal, Malformed
from engine.events import Event
from engine.hand import limits
from engine.hand.state import Action, Hand, Player, starting_at
from engine.language import gettext as _
from engine.records import replace


def fold(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    if limits.must_bring_in(hand) and not limits.may_fold_to_bring_in(hand):
        raise _bring_in_due(hand)
    player = hand.players[index]
    events.append({"type": "fold", "audience": None, "seat": player.seat})
    folded = player.draft()
    folded.folded = True
    return _pass_turn(hand, hand.players_with(index, folded.freeze()))


def check_or_call(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    """A call of nothing is a check."""
    if limits.must_bring_in(hand):
        raise _bring_in_due(hand)
    player = hand.players[index]
    owed = limits.to_call(hand, player)
    if owed and action.kind == "check":
        raise Illegal("cannot_check", _("There is a bet to call."), call=owed)
    if action.amount is not None and action.amount != owed:
        raise Illegal("price_changed", _("That is not the price of a call."), call=owed)
    if not owed:
        events.append({"type": "check", "audience": None, "seat": player.seat})
        return _pass_turn(hand, hand.players)
    all_in = owed == player.stack
    events.append({"type": "call", "audience": None, "seat": player.seat, "amount": owed, "all_in": all_in})
    return _pass_turn(hand, _pay(hand, index, owed))


def bring_in(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    if not limits.must_bring_in(hand):
        raise Illegal("no_bring_in", _("No bring-in is due."))
    player = hand.players[index]
    price = hand.rules.bring_in
    amount = min(price, player.stack)
    all_in = amount == player.stack
    events.append({"type": "bring_in", "audience": None, "seat": player.seat, "amount": amount, "all_in": all_in})
    level = price if price >= hand.raise_size else 0
    return replace(_pass_turn(hand, _pay(hand, index, amount)), price=price, level=level, full_bets=int(level > 0))


def bet_or_raise(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    player = hand.players[index]
    to = action.amount
    if to is None or to <= 0:
        raise Malformed("bad_amount", _("A bet or raise needs an amount above zero."))
    if to > player.stack + player.bet:
        raise Illegal("not_enough_chips", _("That is more than the player has."), maximum=player.stack + player.bet)
    sizes = limits.raise_range(hand, player)
    if sizes is None:
        if limits.callable_part(hand, player, to) <= hand.price < to:
            return check_or_call(hand, index, Action("call", index), events)
        raise _why_no_raise(hand, player)
    least, most = sizes
    if to < least:
        raise Illegal("raise_too_small", _("That is below the minimum bet or raise."), minimum=least)
    if to > most:
        raise Illegal("raise_too_large", _("That is above the limit."), maximum=most)
    fixed = hand.rules.limit == "fixed-limit"
    if fixed and hand.level + hand.raise_size < to < limits.callable_part(hand, player, most):
        raise Illegal(
            "between_bet_sizes", _("On an open pair, bet the small bet or the big one."), minimum=least, maximum=most
        )

    amount = to - player.bet
    kind: Literal["bet", "raise"] = "raise" if hand.price else "bet"
    all_in = amount == player.stack
    events.append({"type": kind, "audience": None, "seat": player.seat, "to": to, "amount": amount, "all_in": all_in})
    full = limits.is_full(hand, to - hand.level)
    # In fixed limit the size changes only on an open pair: after one big bet, every raise is a big bet.
    sets_size = to - hand.level == limits.largest_fixed_raise(hand) if fixed else full
    # A short all-in can be completed in fixed limit and after a bring-in. Elsewhere the next raise goes on top of it.
    completable = fixed or limits.must_bring_in(hand) or hand.level < hand.price
    after = hand.draft()
    after.players = _pay(hand, index, amount)
    after.queue = starting_at(index, hand.can_bet())[1:]
    after.first_turns = hand.first_turns and hand.first_turns - 1
    after.price = to
    after.level = to if full or not completable else hand.level
    after.raise_size = to - hand.level if sets_size else hand.raise_size
    after.full_bets += full
    after.aggressor = index
    return after.freeze()


def _pay(hand: Hand, index: int, amount: int) -> tuple[Player, ...]:
    player = hand.players[index].draft()
    player.stack -= amount
    player.bet += amount
    return hand.players_with(index, player.freeze())


def _pass_turn(hand: Hand, players: tuple[Player, ...]) -> Hand:
    after = hand.draft()
    after.players = players
    after.queue = hand.queue[1:]
    after.first_turns = hand.first_turns and hand.first_turns - 1
    return after.freeze()


def _bring_in_due(hand: Hand) -> Illegal:
    return Illegal("bring_in_due", _("This player must bring in or complete the bet."), amount=hand.rules.bring_in)


def _why_no_raise(hand: Hand, player: Player) -> Illegal:
    if limits.callable_part(hand, player, player.stack + player.bet) <= hand.price:
        return Illegal("cannot_raise", _("There are not enough chips behind for a raise."))
    if limits.is_capped(hand):
        return Illegal("betting_capped", _("The betting is capped for this round."), bets=hand.rules.bet_cap)
    return Illegal("betting_not_reopened", _("A short all-in does not reopen the betting."))
