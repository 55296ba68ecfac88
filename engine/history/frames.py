"""A stored hand as the steps of a replay, each with a view that the table's renderer can draw."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, TypedDict

from engine.events import Event, seen_by
from engine.hand import Hand
from engine.history.played import HAND_EVENTS, HandSoFar, seat_of, start_of
from engine.records import replace
from engine.table import Settings, TableState, view_for
from engine.table.state import Seat

DEALING = {"deal", "hole", "board", "reshuffle"}

_SHOWN_AT_SEAT = {"fold", "check", "call", "bet", "raise", "bring_in", "draw", "muck"}
_DECISIONS = {*_SHOWN_AT_SEAT, "discard", "run_once", "run_twice"}
_REPLAYED = {*HAND_EVENTS, "hand_start", "hand_end"}
_OWN_FACTS = ("seat", "cards", "hand_names", "first_board_names", "kickers")
_END_OF_ROUND = {"uncalled", "collect", "street", "showdown"}


class Step(NamedTuple):
    """One decision, or one thing that the dealer does, and the hand after it."""

    events: list[Event]
    hand: Hand

    def has(self, kinds: Collection[str]) -> bool:
        return any(event["type"] in kinds for event in self.events)


class PotOdds(TypedDict):
    seat: int
    call: int
    pot: int  # What a call can win, apart from the call itself.


class Frame(TypedDict):
    events: list[Event]
    view: dict[str, Any]  # The parts of the table's view that change from step to step.
    odds: PotOdds | None  # For whoever decides next, if they face a bet.


class Replay(TypedDict):
    view: dict[str, Any]  # The parts of the view that are the same in every frame.
    frames: list[Frame]
    stops: list[tuple[str, int]]  # The name and first frame of each street, and then of the result.


def steps_of(events: Iterable[Event], viewer: str | None) -> list[Step]:
    """The first step runs up to the deal. The steps hold only what the viewer saw."""
    groups: list[list[Event]] = []
    kinds: set[str] = set()  # Of the events in the last group.
    for event in seen_by(viewer, events):
        if (kind := event["type"]) in _REPLAYED:
            if kind == "hand_start" or _begins_step(kind, kinds):
                groups.append([])
                kinds.clear()
            groups[-1].append(event)
            kinds.add(kind)
    hand = HandSoFar(start_of(groups[0]), viewer)
    steps = []
    for group in groups:
        for event in group:
            hand.add(event)
        steps.append(Step(group, hand.state()))
    return steps


def _begins_step(kind: str, last: set[str]) -> bool:
    """`last` is the kinds of event in the step so far."""
    if kind == "discarded":
        return False
    if kind in _DECISIONS or last & _DECISIONS or "hand_end" in last:
        return True
    if kind in DEALING:
        return "show" in last
    if kind in _END_OF_ROUND:
        return bool(last & DEALING)
    return kind == "award" and "show" in last and "award" not in last


def replay(steps: list[Step], viewer: str | None, *, decimals: int = 0, bots: Collection[str] = ()) -> Replay:
    start = start_of(steps[0].events)
    stakes: dict[str, Any] = {
        "small_blind": start["small_blind"],
        "big_blind": start["big_blind"],
        "decimals": decimals,
    }
    table = TableState(Settings(**stakes), (), start["game"], hand_number=start["hand"])
    seated = {p["seat"]: Seat(p["player"], p["name"], p["player"] in bots) for p in start["players"]}
    last_actions: dict[int, str] = {}
    frames: list[Frame] = []
    for (events, hand), following in zip(steps, [*steps[1:], None], strict=True):
        _note_actions(last_actions, events)
        seats: list[Seat | None] = [None] * start["seats"]
        for player in hand.players:
            action = last_actions.get(player.seat)
            seats[player.seat] = replace(seated[player.seat], stack=player.stack, last_action=action)
        view = view_for(replace(table, seats=tuple(seats), hand=hand), viewer)
        me = view["me"] and {name: fact for name, fact in view["me"].items() if name in _OWN_FACTS}
        turn = {"seat": seat_of(following.events[0])} if following and following.has(_DECISIONS) else None
        odds = (
            _pot_odds(hand, turn["seat"]) if turn and following and following.has({"fold", "call", "raise"}) else None
        )
        changing = {"seats": view["seats"], "hand": view["hand"], "me": me, "turn": turn}
        frames.append({"events": events, "view": changing, "odds": odds})
    game = {name: fact for name, fact in view["game"].items() if name not in ("ante", "bring_in")}
    return {
        "view": {"settings": stakes, "game": game, "button": start["button"]},
        "frames": frames,
        "stops": _stops(steps),
    }


def _pot_odds(hand: Hand, seat: int) -> PotOdds | None:
    """A short stack can win from each opponent only as much as it puts in."""
    player = next(player for player in hand.players if player.seat == seat)
    call = min(hand.price - player.bet, player.stack)
    pot = hand.dead_money + sum(min(other.paid + other.bet, player.paid + player.bet + call) for other in hand.players)
    return {"seat": seat, "call": call, "pot": pot} if call > 0 else None


def street_name(hand: Hand) -> str:
    name = hand.rules.game.streets[hand.street].name.removesuffix(" street")
    return f"{name} 2" if hand.first_board else name


def _stops(steps: list[Step]) -> list[tuple[str, int]]:
    """A draw starts with the discards. Any other street starts when its cards are dealt."""
    stops: dict[str, int] = {}
    for number, step in enumerate(steps):
        if step.has(DEALING) or step.hand.rules.game.streets[step.hand.street].draw:
            stops.setdefault(street_name(step.hand), number)
        if step.has({"hand_end"}):
            stops["result"] = number
    return list(stops.items())


def _note_actions(last_actions: dict[int, str], events: list[Event]) -> None:
    for event in events:
        if event["type"] in _SHOWN_AT_SEAT:
            last_actions[seat_of(event)] = event["type"]
        elif event["type"] in ("street", "hand_end"):
            last_actions.clear()
