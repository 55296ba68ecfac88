"""A hand as JSON. Keys may be added to it, and never renamed or removed. Amounts are whole chips."""

import json
from datetime import UTC, datetime
from typing import Literal, NotRequired, TypedDict, cast

from engine.cards import UNKNOWN
from engine.catalog import full_name
from engine.hand import PostKind
from engine.history.played import Move, PlayedHand, PlayedPot
from engine.variants import Limit

ActionType = Literal[
    "post",
    "deal",
    "bring_in",
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "uncalled",
    "draw",
    "discard",
    "reshuffle",
    "run_once",
    "run_twice",
    "show",
    "muck",
    "timeout",
]


class HandTable(TypedDict):
    id: int
    name: str
    seats: int


class HandTournament(TypedDict):
    """`buy_in` and `bounty` are in the book's chips, which are written with these `decimals`."""

    id: int
    name: str
    level: int | None
    buy_in: int
    bounty: int
    decimals: int


class HandStakes(TypedDict):
    """In fixed limit the big blind is the small bet. Zero where it does not apply."""

    small_blind: int
    big_blind: int
    big_bet: int
    ante: int
    big_blind_ante: int
    bring_in: int


class HandPlayer(TypedDict):
    """`cards` are those held at the end, with `??` for any hidden from the viewer. `won` is from the pots."""

    seat: int
    id: str
    name: str
    starting_stack: int
    finishing_stack: int
    paid: int
    won: int
    cards: list[str]
    up: list[str]
    shown: list[str]


class HandAction(TypedDict):
    """`amount` is the chips that moved, and `to` the player's total for the round."""

    type: ActionType
    seat: NotRequired[int]
    kind: NotRequired[PostKind]
    amount: NotRequired[int]
    to: NotRequired[int]
    all_in: NotRequired[bool]
    cards: NotRequired[list[str]]


class HandStreet(TypedDict):
    """`board` is the new cards. `run` is 1 on a second run of the board."""

    name: str
    run: int
    board: list[str]
    actions: list[HandAction]


class HandWinner(TypedDict):
    """One part of a pot. If it was uncontested, `share` and `hand_name` are null and `cards` is empty."""

    seat: int
    amount: int
    run: int
    share: str | None
    hand_name: str | None
    cards: list[str]


class HandPot(TypedDict):
    """`amount` is the winners' amounts and the rake together."""

    amount: int
    rake: int
    winners: list[HandWinner]


class HandBounty(TypedDict):
    """A seven-deuce bounty, which is paid beside the pot."""

    seat: int
    payer: int
    amount: int


class HandDocument(TypedDict):
    """A finished hand as the player in `viewer_seat` saw it, or a spectator if that is null."""

    id: int
    number: int
    table: HandTable
    tournament: HandTournament | None
    game: str
    limit: Limit
    title: str
    decimals: int
    stakes: HandStakes
    bomb_pot: bool
    hole_card_tiebreak: bool
    started_at: str
    ended_at: str
    button: int | None
    viewer_seat: int | None
    players: list[HandPlayer]
    streets: list[HandStreet]
    boards: list[list[str]]
    pots: list[HandPot]
    rake: int
    bounties: list[HandBounty]
    rabbit: list[str]
    imported: bool


compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def document(hand: PlayedHand) -> HandDocument:
    rules = hand.rules
    return {
        "id": hand.id,
        "number": hand.number,
        "table": {"id": hand.table_id, "name": hand.table_name, "seats": hand.seats},
        "tournament": _tournament(hand),
        "game": rules.game.key,
        "limit": rules.limit,
        "title": full_name(rules.game, rules.limit),
        "decimals": hand.decimals,
        "stakes": {
            "small_blind": rules.small_blind if rules.game.has_blinds else 0,
            "big_blind": rules.min_bet,
            "big_bet": rules.big_bet if rules.limit == "fixed-limit" else 0,
            "ante": hand.post_size("ante"),
            "big_blind_ante": hand.post_size("big_blind_ante"),
            "bring_in": rules.bring_in,
        },
        "bomb_pot": rules.bomb_pot,
        "hole_card_tiebreak": rules.hole_card_tiebreak,
        "started_at": in_utc(hand.started_at),
        "ended_at": in_utc(hand.ended_at),
        "button": hand.button,
        "viewer_seat": hand.viewer.seat if hand.viewer else None,
        "players": [
            {
                "seat": player.seat,
                "id": player.id,
                "name": player.name,
                "starting_stack": player.starting_stack,
                "finishing_stack": player.finishing_stack,
                "paid": player.paid,
                "won": player.won,
                "cards": player.cards,
                "up": player.up,
                "shown": player.shown,
            }
            for player in hand.players.values()
        ],
        "streets": [
            {"name": street.name, "run": street.run, "board": street.board, "actions": _actions(street.moves)}
            for street in hand.streets
        ],
        "boards": hand.boards,
        "pots": [_pot(pot) for pot in hand.pots],
        "rake": hand.rake,
        "bounties": [{"seat": b["seat"], "payer": b["payer"], "amount": b["amount"]} for b in hand.bounties],
        "rabbit": hand.rabbit,
        "imported": hand.is_imported,
    }


def json_line(hand: PlayedHand) -> str:
    return compact(document(hand)) + "\n"


def in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC).isoformat()[:19]}Z"


def _tournament(hand: PlayedHand) -> HandTournament | None:
    if (facts := hand.tournament) is None:
        return None
    return {
        "id": facts.id,
        "name": facts.name,
        "level": hand.level,
        "buy_in": facts.buy_in,
        "bounty": facts.bounty,
        "decimals": facts.decimals,
    }


def _actions(moves: list[Move]) -> list[HandAction]:
    """A deal of which the viewer saw nothing is left out."""
    return [
        cast(HandAction, {key: facts[key] for key in _ACTION_KEYS if key in facts})
        for move in moves
        if move["type"] != "board" and (move["type"] != "deal" or move["cards"][-1] != UNKNOWN)
        for facts in [cast(dict[str, object], move)]
    ]


_ACTION_KEYS = tuple(HandAction.__annotations__)


def _pot(pot: PlayedPot) -> HandPot:
    winners: list[HandWinner] = [
        {
            "seat": award["seat"],
            "amount": award["amount"],
            "run": award["run"],
            "share": award["share"],
            "hand_name": award["description"],
            "cards": list(award["cards"]),
        }
        for award in pot.awards
    ]
    return {"amount": pot.amount, "rake": pot.rake, "winners": winners}
