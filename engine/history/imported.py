"""A hand that was dealt elsewhere, as spectators saw it. The reducer plays it, which gives it a live hand's events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine import codec
from engine import hand as hands
from engine.amounts import MAX_CHIPS
from engine.cards import UNKNOWN, Cards
from engine.catalog import full_name
from engine.errors import Illegal, Malformed, PokerError
from engine.events import NOBODY, BountyEvent, Event
from engine.hand import Action, Hand, Opening, Player
from engine.history.played import opening_of, start_of
from engine.history.replay import apply_recorded
from engine.records import replace
from engine.variants import MAX_SEATS


class Bounty(NamedTuple):
    """Players are numbered as in the hand."""

    payer: int
    winner: int
    amount: int


@dataclass(frozen=True)
class ImportedRecord:
    """The opening has no deck. Shows that come after the hand is over are among the `actions`."""

    number: int
    seats: int
    button: int | None
    opening: Opening
    actions: tuple[Action, ...]
    finishing_stacks: tuple[int, ...]
    bounties: tuple[Bounty, ...] = ()
    rabbit: Cards = ()
    level: int | None = None


def events_of(record: ImportedRecord) -> list[Event]:
    """Raises a `PokerError` unless the rules allow every action and arrive at the record's finishing stacks.

    The events name no player. Whoever reads them fills in `hand_start`.
    """
    _require_sensible(record)
    opening = record.opening
    # The winner's cards may be shown only after the pot is paid, so the record's own bounties are used.
    hand, events = hands.start(opening._replace(rules=replace(opening.rules, seven_deuce_bounty=0)))
    actions = iter(record.actions)
    for action in actions:
        hand, happened = apply_recorded(hand, action)
        events += happened
        if action.kind == "run_twice":
            events += [{"type": "run_twice", "audience": None, "seat": hand.players[i].seat} for i in hand.live()]
        if hand.phase == "over":
            break
    else:
        raise Illegal("unfinished_hand", "The record ends before the hand does.")
    _follow_odd_chips(record, hand, events)
    return [*_heading(record), *events, *_ending(record), *_late_shows(hand, actions), *_rabbit(record)]


def record_of(events: Sequence[Event]) -> ImportedRecord:
    """Takes a finished hand's stored events, whether it was dealt here or imported. No hidden card is kept."""
    start, opening = start_of(events), codec.decode(Opening, opening_of(events) | {"deck": None})
    index = {player.seat: place for place, player in enumerate(opening.players)}
    players = tuple(Player(f"p{place + 1}", p.seat, p.stack) for place, p in enumerate(opening.players))
    stacks = {
        each["seat"]: each["stack"] for event in events if event["type"] == "hand_end" for each in event["stacks"]
    }
    return ImportedRecord(
        number=start["hand"],
        seats=start["seats"],
        button=start["button"],
        opening=opening._replace(players=players),
        actions=tuple(_actions(events, index)),
        finishing_stacks=tuple(stacks[seat] for seat in index),
        bounties=tuple(
            Bounty(index[e["payer"]], index[e["seat"]], e["amount"]) for e in events if e["type"] == "bounty"
        ),
        rabbit=tuple(card for event in events if event["type"] == "rabbit" for card in event["cards"]),
        level=start["level"],
    )


def _actions(events: Sequence[Event], index: dict[int, int]) -> Iterator[Action]:
    second_run_due = any(event["type"] == "board" and event["run"] for event in events)
    for event in events:
        match event["type"]:
            case "fold" | "check" | "call" | "bring_in" | "muck":
                yield Action(event["type"], index[event["seat"]])
            case "bet" | "raise":
                yield Action(event["type"], index[event["seat"]], event["to"])
            case "deal" | "show":
                yield Action(event["type"], index[event["seat"]], cards=tuple(event["cards"]))
            case "board":
                yield Action("deal", cards=tuple(event["cards"]))
            case "draw" | "discard":
                yield Action("discard", index[event["seat"]], cards=(UNKNOWN,) * event["count"])
            case "run_twice" if second_run_due:
                second_run_due = False
                yield Action("run_twice")


def _require_sensible(record: ImportedRecord) -> None:
    """The reducer trusts its opening, and this one may come from any file."""
    rules, players, posts, deck = record.opening
    seats, indexes = {player.seat for player in players}, range(len(players))
    sizes = (rules.min_bet, rules.big_bet, *(player.stack for player in players), *(b.amount for b in record.bounties))
    rake = (rules.rake.basis_points, rules.rake.cap or 0)
    others = (rules.small_blind, rules.bring_in, rules.seven_deuce_bounty, *rake, *record.finishing_stacks)
    if not (
        deck is None
        and 0 < record.number < 2**31
        and 0 <= (record.level or 0) < 2**31
        and 2 <= record.seats <= MAX_SEATS
        and len(seats) == len(players) == len(record.finishing_stacks)
        and {*seats, record.button or 0} <= set(range(record.seats))
        and all(player == Player(player.id, player.seat, player.stack) for player in players)
        and all(0 < size <= MAX_CHIPS for size in sizes)
        and all(0 <= size <= MAX_CHIPS * MAX_SEATS for size in (*others, *(post.amount for post in posts)))
        and rules.rake.basis_points <= 10_000
        and all(post.player in indexes for post in posts)
        and all(bounty.payer in indexes and bounty.winner in indexes for bounty in record.bounties)
        and len(record.rabbit) <= rules.game.board_size
        and set(record.rabbit) <= set(rules.game.pack)
    ):
        raise Malformed("bad_opening", "The hand's seats, stacks or stakes are impossible.")


def _follow_odd_chips(record: ImportedRecord, hand: Hand, events: list[Event]) -> None:
    """Rooms differ over who gets the odd chips of a split pot, and the money must stay as it was recorded."""
    extra = [recorded - player.stack for recorded, player in zip(record.finishing_stacks, hand.players, strict=True)]
    for payer, winner, amount in record.bounties:
        extra[payer] += amount
        extra[winner] -= amount
    awards = [event for event in events if event["type"] == "award"] if any(extra) else []
    for player, chips in zip(hand.players, extra, strict=True):
        if chips:
            won = max((a for a in awards if a["seat"] == player.seat), key=lambda a: a["amount"], default=None)
            if sum(extra) or won is None or abs(chips) >= len(awards) or won["amount"] + chips < 0:
                raise Illegal("other_payout", "The rules pay the pot differently.")
            won["amount"] += chips


def _heading(record: ImportedRecord) -> list[Event]:
    rules = record.opening.rules
    return [
        {
            "type": "hand_start",
            "audience": None,
            "hand": record.number,
            "game": rules.game.key,
            "limit": rules.limit,
            "title": full_name(rules.game, rules.limit),
            "small_blind": rules.small_blind,
            "big_blind": rules.min_bet,
            "bomb_pot": rules.bomb_pot,
            "seats": record.seats,
            "level": record.level,
            "button": record.button,
            "players": [{"seat": p.seat, "player": "", "name": "", "stack": p.stack} for p in record.opening.players],
        },
        {"type": "opening", "audience": NOBODY, "opening": codec.encode(record.opening)},
    ]


def _ending(record: ImportedRecord) -> list[Event]:
    seats = [player.seat for player in record.opening.players]
    bounties = [
        BountyEvent(type="bounty", audience=None, seat=seats[winner], payer=seats[payer], amount=amount)
        for payer, winner, amount in record.bounties
    ]
    stacks = zip(seats, record.finishing_stacks, strict=True)
    return [
        *bounties,
        {
            "type": "hand_end",
            "audience": None,
            "hand": record.number,
            "stacks": [{"seat": seat, "stack": stack} for seat, stack in stacks],
        },
    ]


def _late_shows(hand: Hand, actions: Iterator[Action]) -> Iterator[Event]:
    """A late show moves no chips, so one that cannot be true is left out, and the hand is kept."""
    for action in actions:
        try:
            hand, happened = hands.apply(hand, action)
        except PokerError:
            if action.kind != "show":
                raise
        else:
            yield from happened


def _rabbit(record: ImportedRecord) -> list[Event]:
    """Records do not say who asked to see the cards."""
    seat = record.opening.players[0].seat
    return [{"type": "rabbit", "audience": None, "seat": seat, "cards": record.rabbit}] if record.rabbit else []
