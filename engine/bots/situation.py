"""The facts that a bot decides by, taken from its view of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import UNKNOWN, Cards
from engine.catalog import find_game
from engine.hand import Legal
from engine.library.views import SeenEvent, View
from engine.variants import MAX_SEATS, Game, Limit

_BETS = ("check", "call", "bet", "raise")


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


def read(view: View, last_actions: Mapping[str, str | None], dealt_in: int) -> Situation:
    """`view` is that of the player to act. `last_actions` has what each player last did on this street."""
    name, players, legal = view["turn"], view["players"], Legal(**view["legal"])
    me, game = players[name], find_game(view["game"])
    cards, board = tuple(me["cards"]), tuple(view["boards"][-1])
    button = me["seat"] if view["button"] is None else view["button"]
    opponents = tuple(
        _opponent(
            player,
            last_actions.get(other),
            is_behind=(button - player["seat"]) % MAX_SEATS < (button - me["seat"]) % MAX_SEATS,
        )
        for other, player in players.items()
        if other != name and player["in_hand"]
    )
    reach, bets = me["stack"] + me["bet"], [player["bet"] for player in players.values()]
    return Situation(
        game=game,
        limit=view["limit"],
        street=game.street_numbers[view["street"]],
        legal=legal,
        small_blind=view["blinds"][0],
        big_blind=view["blinds"][1],
        pot=view["pot"] - sum(max(bet - reach, 0) for bet in bets),
        price=max(*bets, me["bet"] + legal.call if "call" in legal.actions else 0),
        board=board,
        exposed=cards + board + tuple(card for opponent in opponents for card in opponent.seen),
        opponents=opponents,
        dealt_in=dealt_in,
        cards=cards,
        up=tuple(me["up"]),
        bet=me["bet"],
        stack=me["stack"],
        has_raised=last_actions.get(name) in ("bet", "raise"),
    )


def read_with_events(view: View, events: Sequence[SeenEvent]) -> Situation:
    last_actions: dict[str, str] = {}
    dealt_in = len(view["players"])
    for event in events:
        if event["type"] in _BETS:
            last_actions[event["player"]] = event["type"]
        elif event["type"] == "street":
            last_actions.clear()
        elif event["type"] == "hand_start":
            dealt_in = len(event["players"])
    return read(view, last_actions, dealt_in)


def _opponent(player: View, last_action: str | None, *, is_behind: bool) -> Opponent:
    seen = tuple(card for card in player["cards"] if card != UNKNOWN)
    return Opponent(
        seen=seen,
        hidden=len(player["cards"]) - len(seen),
        bet=player["bet"],
        stack=player["stack"],
        drew=tuple(player["drew"]),
        has_acted=last_action in _BETS,
        has_raised=last_action in ("bet", "raise"),
        is_behind=is_behind,
    )
