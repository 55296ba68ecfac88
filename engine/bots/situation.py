"""The facts that a bot decides by, taken from its view of the table."""

from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from engine.cards import UNKNOWN, Cards
from engine.catalog import find_game
from engine.hand import Legal
from engine.table import View
from engine.table.view_types import SeatHandView
from engine.variants import Game, Limit


class Opponent(NamedTuple):
    """An opponent who is still in the hand."""

    seen: Cards
    hidden: int
    bet: int
    stack: int
    drew: tuple[int, ...]
    has_acted: bool  # Whether they have acted on this street.
    has_raised: bool
    is_behind: bool  # Whether they sit nearer the button, and so act later.


@dataclass(frozen=True)
class Situation:
    game: Game
    limit: Limit
    street: int
    legal: Legal
    small_blind: int
    big_blind: int
    pot: int  # The part of the pot that this stack can win, including the bets of this round.
    price: int
    board: Cards
    exposed: Cards  # Every card that the bot can see, its own included.
    opponents: tuple[Opponent, ...]
    dealt_in: int

    player: str
    cards: Cards
    up: Cards
    bet: int
    stack: int
    has_raised: bool

    @property
    def pot_odds(self) -> float:
        """The share of the pot at which a call breaks even."""
        return self.legal.call / (self.pot + self.legal.call)

    @property
    def pot_depth(self) -> float:
        """How large the pot had grown before this round: from 0 to 1, for 12 big blinds a player or more."""
        collected = max(self.pot - self.bet - sum(opponent.bet for opponent in self.opponents), 0)
        return min(collected / (len(self.opponents) + 1) / self.big_blind / 12, 1)

    @property
    def is_last_street(self) -> bool:
        return self.street == len(self.game.streets) - 1

    @property
    def call_ends_betting(self) -> bool:
        return self.legal.call == self.stack or not any(opponent.stack for opponent in self.opponents)

    @property
    def draws_to_come(self) -> int:
        """How many draws come after this street."""
        return sum(street.draw for street in self.game.streets[self.street + 1 :])

    def unseen(self) -> list[str]:
        exposed = set(self.exposed)
        return [card for card in self.game.pack if card not in exposed]


def read(view: View) -> Situation:
    me, hand, seats = view["me"], view["hand"], view["seats"]
    assert me, "A bot needs its own view."
    assert hand, "A bot decides only in a hand."
    number, cards, board = me["seat"], tuple(me["cards"]), tuple(hand["boards"][-1])
    dealt = {place: (seat, seat["hand"]) for place, seat in enumerate(seats) if seat and seat["hand"]}
    mine, my_hand = dealt[number]
    button = number if view["button"] is None else view["button"]
    opponents = tuple(
        _opponent(held, seat["stack"], is_behind=(button - place) % len(seats) < (button - number) % len(seats))
        for place, (seat, held) in dealt.items()
        if place != number and not held["folded"] and not held["mucked"]
    )
    reach = mine["stack"] + my_hand["bet"]
    return Situation(
        game=find_game(view["game"]["key"]),
        limit=view["game"]["limit"],
        street=hand["street_number"],
        legal=Legal(**cast(dict[str, Any], me["legal"])),
        small_blind=view["settings"]["small_blind"],
        big_blind=view["settings"]["big_blind"],
        pot=hand["total"] - sum(max(held["bet"] - reach, 0) for _, held in dealt.values()),
        price=hand["price"],
        board=board,
        exposed=cards + board + tuple(card for opponent in opponents for card in opponent.seen),
        opponents=opponents,
        dealt_in=len(dealt),
        player=mine["player"],
        cards=cards,
        up=tuple(my_hand["up"]),
        bet=my_hand["bet"],
        stack=mine["stack"],
        has_raised=my_hand["last_action"] in ("bet", "raise"),
    )


def _opponent(hand: SeatHandView, stack: int, *, is_behind: bool) -> Opponent:
    seen = tuple(card for card in hand["cards"] if card != UNKNOWN)
    return Opponent(
        seen=seen,
        hidden=len(hand["cards"]) - len(seen),
        bet=hand["bet"],
        stack=stack,
        drew=tuple(hand["drew"]),
        has_acted=hand["last_action"] in ("check", "call", "bet", "raise"),
        has_raised=hand["last_action"] in ("bet", "raise"),
        is_behind=is_behind,
    )
