"""The order of a hand: on each street discards, then the deal, then betting; at last the showdown."""

from engine.events import Event
from engine.hand import dealing, limits, runout, showdown
from engine.hand.opener import opener
from engine.hand.payout import settle
from engine.hand.pots import collect_bets
from engine.hand.state import Hand, starting_at
from engine.records import replace


def has_nothing_to_decide(hand: Hand) -> bool:
    """Whether the player to act is the last with chips and owes nothing. Only a recorded hand gives them a turn."""
    if hand.phase != "bet" or len(hand.queue) != 1:
        return False
    return not hand.two_can_bet() and limits.covers_everyone(hand, hand.players[hand.queue[0]])


def after_deal(hand: Hand, events: list[Event]) -> Hand:
    rules = hand.rules
    bettors = hand.can_bet()
    if (len(bettors) < 2 and not hand.price) or (rules.bomb_pot and not hand.street):
        return _next_street(hand, events)
    if rules.limit == "fixed-limit":
        size = rules.big_bet if rules.game.streets[hand.street].big_bet else rules.min_bet
    else:
        size = rules.min_bet if rules.min_bet > hand.raise_size else hand.raise_size
    queue = starting_at(opener(hand), bettors)
    after = hand.draft()
    after.phase, after.queue, after.first_turns, after.raise_size = "bet", queue, len(queue), size
    after.aggressor = queue[0] if queue else 0
    return after.freeze() if len(queue) > 1 else after_bet(after.freeze(), events)


def after_bet(hand: Hand, events: list[Event]) -> Hand:
    if len(hand.queue) > 1 or (hand.queue and not has_nothing_to_decide(hand)):
        return hand
    if not hand.is_contested():
        return settle(collect_bets(hand, events), events)
    if hand.queue and hand.deck is None:
        return hand
    return _next_street(collect_bets(hand, events), events)


def after_discard(hand: Hand, events: list[Event]) -> Hand:
    return hand if hand.queue else _before_deal(replace(hand, phase="deal"), events)


def after_vote(hand: Hand, events: list[Event]) -> Hand:
    return hand if hand.queue else replace(hand, phase="deal")


def after_show(hand: Hand, events: list[Event]) -> Hand:
    if hand.phase == "over":
        return hand
    if not hand.is_contested():
        return settle(hand, events)
    if hand.phase == "discard":
        return after_discard(hand, events)
    if hand.phase != "show":
        # In a record, whoever has just mucked may have been the only one still owed a card.
        return after_deal(hand, events) if hand.street and dealing.is_dealt(hand) else hand
    if hand.deck is not None and hand.queue:
        hand = showdown.table_unbeaten(hand, events)
    return hand if hand.queue else settle(hand, events)


def _next_street(hand: Hand, events: list[Event]) -> Hand:
    streets = hand.rules.game.streets
    if hand.street + 1 < len(streets):
        after = hand.draft()
        after.phase, after.street = "deal", hand.street + 1
        hand = after.freeze()
    elif hand.rerun_from is not None and not hand.first_board:
        hand = runout.begin_second_run(hand, hand.rerun_from)
    else:
        return _begin_showdown(hand, events)
    street = streets[hand.street]
    events.append({"type": "street", "audience": None, "name": street.name})
    if (street.draw or street.discard) and not hand.first_board:
        return replace(hand, phase="discard", queue=tuple(hand.live()))
    return _before_deal(hand, events)


def _before_deal(hand: Hand, events: list[Event]) -> Hand:
    """When no decision is left, the hands go face up, and the board may be run twice."""
    game = hand.rules.game
    if hand.deck is None:
        # When everyone stands pat, a record has no deal.
        return after_deal(hand, events) if dealing.is_dealt(hand) else hand
    if hand.two_can_bet() or any(player.shown for player in hand.players):
        return hand
    if game.has_draws or any(street.discard for street in game.streets[hand.street + 1 :]):
        return hand
    hand = showdown.table_all(hand, events)
    if runout.can_run_twice(hand):
        return replace(hand, phase="vote", queue=starting_at(hand.aggressor, hand.live()))
    return hand


def _begin_showdown(hand: Hand, events: list[Event]) -> Hand:
    events.append({"type": "showdown", "audience": None})
    live = hand.live()
    if hand.deck is not None and hand.can_bet() != live:
        hand = showdown.table_all(hand, events)
    waiting = [index for index in live if not showdown.is_tabled(hand.players[index])]
    after = hand.draft()
    after.phase, after.queue = "show", starting_at(hand.aggressor, waiting)
    return after_show(after.freeze(), events)
