"""A player's betting decisions, each with what they knew as they made it. The judging is given nothing else."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.bots.situation import Opponent, Situation
from engine.cards import UNKNOWN
from engine.events import Event
from engine.hand import Hand, Legal
from engine.hand.limits import callable_part, to_call
from engine.history.frames import steps_of
from engine.history.played import seat_of, start_of

_BETTING = ("fold", "check", "call", "bet", "raise")


class Choice(NamedTuple):
    step: int  # The index in `steps_of` at which it is the player's turn.
    spot: Situation
    raises: int  # The bets and raises of this round so far. A blind is neither.
    has_antes: bool
    action: str
    chips: int  # What the action put in, without any part that nobody could call.

    @property
    def is_aggressive(self) -> bool:
        return self.action in ("bet", "raise")

    @property
    def behind(self) -> int:
        """The most that could still be bet after a call."""
        spot = self.spot
        matched = max(opponent.stack + opponent.bet for opponent in spot.opponents) - spot.price
        return max(min(spot.stack - spot.legal.call, matched), 0)


def choices_of(events: Sequence[Event], viewer: str) -> Iterator[Choice]:
    """Leaves out what the dealer did when the player's time ran out, and any hand whose cards are not on record."""
    start = start_of(events)
    me = next((index for index, player in enumerate(start["players"]) if player["player"] == viewer), None)
    if me is None:
        return
    seat, steps = start["players"][me]["seat"], steps_of(events, viewer)
    timed_out = _timed_out(events, seat)
    actions: dict[int, str] = {}  # Each seat's last, in this round.
    raises = 0
    for number, step in enumerate(steps[1:]):
        hand, event = steps[number].hand, step.events[0]
        if step.has({"street"}):
            actions, raises = {}, 0
        if event["type"] not in _BETTING:
            continue
        player = hand.players[me]
        if seat_of(event) == seat and not next(timed_out) and UNKNOWN not in player.cards:
            chips = callable_part(hand, player, step.hand.players[me].bet) - player.bet
            spot = _situation(hand, me, actions, start["small_blind"])
            yield Choice(number, spot, raises, hand.dead_money > 0, event["type"], max(chips, 0))
        actions[seat_of(event)] = event["type"]
        raises += event["type"] in ("bet", "raise")


def _timed_out(events: Sequence[Event], seat: int) -> Iterator[bool]:
    """For each of this seat's betting actions, whether a timeout came just before it."""
    own = [event["type"] for event in events if seat_of(event) == seat and event["type"] in (*_BETTING, "timeout")]
    return (before == "timeout" for before, kind in zip(["", *own], own, strict=False) if kind != "timeout")


def _situation(hand: Hand, me: int, actions: dict[int, str], small_blind: int) -> Situation:
    player, call = hand.players[me], to_call(hand, hand.players[me])
    opponents = tuple(
        Opponent(
            seen=(),
            hidden=len(other.cards),
            bet=other.bet,
            stack=other.stack,
            drew=(),
            has_acted=other.seat in actions,
            has_raised=actions.get(other.seat) in ("bet", "raise"),
            is_behind=index > me,
        )
        for index, other in enumerate(hand.players)
        if index != me and not other.folded
    )
    return Situation(
        game=hand.rules.game,
        limit=hand.rules.limit,
        street=hand.street,
        legal=Legal(("fold", "call" if call else "check"), call),
        small_blind=small_blind,
        big_blind=hand.rules.min_bet,
        pot=hand.pot_total - sum(max(other.bet - player.stack - player.bet, 0) for other in hand.players),
        price=hand.price,
        board=hand.board,
        exposed=player.cards + hand.board,
        opponents=opponents,
        dealt_in=len(hand.players),
        cards=player.cards,
        up=(),
        bet=player.bet,
        stack=player.stack,
        has_raised=actions.get(player.seat) in ("bet", "raise"),
    )
