"""A hand's betting, rebuilt from its events, and the spot that each player was in at each move."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from engine.library.views import SeenEvent

NO_LIMIT_HOLDEM = ("holdem", "no-limit")
PREFLOP, FLOP, TURN, RIVER = range(4)

Choice = Literal["fold", "call", "raise"]
"""A check counts as a call, and a bet as a raise."""
SpotKind = Literal["open", "option", "cold", "limped", "reraised", "lead", "bet", "raised"]
"""Before the flop: an unraised pot, the big blind's option, and a raise met without having acted, after limping or
after calling or making one. From the flop on: nothing to call, a bet, and a raise."""

_DEAD_POSTS = ("ante", "big_blind_ante", "dead_blind")
_CHOICES: dict[str, Choice] = {"fold": "fold", "check": "call", "call": "call", "bet": "raise", "raise": "raise"}
# A raise of more than so many pots is an overbet: before the flop, and after it.
_OVERBETS = (2.2, 1.25)


class Stake(NamedTuple):
    """One player's chips."""

    stack: int
    bet: int = 0  # In this round.
    total: int = 0  # In the whole hand, without antes.
    has_acted: bool = False  # In this round.
    has_folded: bool = False
    rounds_paid: int = 0  # Earlier rounds, from the flop on, in which the player bet or called a bet.


class Spot(NamedTuple):
    """What a player faces, apart from the cards."""

    kind: SpotKind
    street: int
    odds: float  # The share of the pot at which a call breaks even.
    raises: int  # In this round.
    blinds: float  # What the player has in after a call, in big blinds.
    depth: float  # The largest raise that could be called, in pots. It is 0 if the player cannot raise.
    dealt_in: int
    opponents: int
    behind: int  # How many are still to act after this player.
    behind_opener: int  # The same, for whoever raised first before the flop.
    limpers: int
    rounds_paid: int
    initiative: int  # 1 for whoever raised last in the last round, -1 if they are still to act, and otherwise 0.


class Move(NamedTuple):
    player: str
    spot: Spot
    choice: Choice
    is_overbet: bool = False


@dataclass(slots=True)
class Betting:
    stakes: dict[str, Stake]  # In the order of acting after the flop.
    big_blind: int  # Or the straddle.
    pot: int = 0
    price: int = 0
    street: int = PREFLOP
    raises: int = 0
    limpers: tuple[str, ...] = ()
    behind_opener: int = 0
    raiser: str | None = None
    earlier_raiser: str | None = None
    moves: list[Move] = field(default_factory=list)

    def opponents(self, player: str) -> list[str]:
        """Those still in the hand, clockwise from this player."""
        names = list(self.stakes)
        place = names.index(player)
        return [name for name in names[place + 1 :] + names[:place] if not self.stakes[name].has_folded]

    def to_act_after(self, player: str) -> list[str]:
        stakes = [(name, self.stakes[name]) for name in self.opponents(player)]
        return [name for name, stake in stakes if stake.stack and (stake.bet < self.price or not stake.has_acted)]

    def spot(self, player: str, behind: Sequence[str]) -> Spot:
        stake = self.stakes[player]
        others = [self.stakes[name] for name in self.opponents(player)]
        call = min(self.price - stake.bet, stake.stack)
        reach = stake.bet + stake.stack
        pot = max(self.pot + call - sum(max(other.bet - reach, 0) for other in self.stakes.values()), 1)
        most = min(reach, max((other.bet + other.stack for other in others), default=0))
        return Spot(
            kind=self._kind(player, call),
            street=self.street,
            odds=call / pot,
            raises=self.raises,
            blinds=max((stake.bet + call) / self.big_blind, 1),
            depth=max(most - self.price, 0) / pot,
            dealt_in=len(self.stakes),
            opponents=len(others),
            behind=len(behind),
            behind_opener=self.behind_opener,
            limpers=len(self.limpers),
            rounds_paid=stake.rounds_paid,
            initiative=1 if player == self.earlier_raiser else -(self.earlier_raiser in behind),
        )

    def after(self, player: str, to: int) -> "Betting":
        """A copy in which the player has checked, called or raised, and so has `to` in this round."""
        betting = replace(self, stakes=dict(self.stakes), moves=[])
        betting._bet(player, to)
        return betting

    def play(self, player: str, choice: Choice, to: int = 0) -> None:
        """Only a raise needs `to`."""
        spot, stake = self.spot(player, self.to_act_after(player)), self.stakes[player]
        pots = min((to - self.price) / max(self.pot + self.price - stake.bet, 1), spot.depth)
        self.moves.append(Move(player, spot, choice, pots > _OVERBETS[self.street > PREFLOP]))
        if choice == "fold":
            self.stakes[player] = stake._replace(has_folded=True)
        else:
            self._bet(player, max(to, self.price))

    def _kind(self, player: str, call: int) -> SpotKind:
        if self.street > PREFLOP:
            return "lead" if not call else "bet" if self.raises == 1 else "raised"
        if not call:
            return "option"
        if not self.raises:
            return "open"
        if not self.stakes[player].has_acted:
            return "cold"
        return "limped" if player in self.limpers and self.raises == 1 else "reraised"

    def _bet(self, player: str, to: int) -> None:
        stake = self.stakes[player]
        chips = min(to - stake.bet, stake.stack)
        is_unraised = self.street == PREFLOP and not self.raises
        if stake.bet + chips > self.price:
            if is_unraised:
                self.behind_opener = len(self.to_act_after(player))
            self.raises += 1
            self.raiser = player
        elif is_unraised:
            self.limpers += (player,)
        self._put_in(player, chips, has_acted=True)

    def _put_in(self, player: str, chips: int, *, has_acted: bool) -> None:
        stake = self.stakes[player]
        self.stakes[player] = Stake(
            stake.stack - chips, stake.bet + chips, stake.total + chips, has_acted, False, stake.rounds_paid
        )
        self.pot += chips
        self.price = max(self.price, stake.bet + chips)

    def post(self, player: str, kind: str, chips: int) -> None:
        if kind in _DEAD_POSTS:
            self.stakes[player] = self.stakes[player]._replace(stack=self.stakes[player].stack - chips)
            self.pot += chips
        else:
            self._put_in(player, chips, has_acted=False)
            self.big_blind = self.price = max(self.big_blind, self.price)  # A short big blind does not lower the price.

    def next_street(self) -> None:
        was_bet = self.street > PREFLOP and self.price > 0
        self.stakes = {
            name: stake._replace(bet=0, has_acted=False, rounds_paid=stake.rounds_paid + was_bet)
            for name, stake in self.stakes.items()
        }
        self.street = min(self.street + 1, RIVER)
        self.earlier_raiser, self.raiser = self.raiser, None
        self.price = self.raises = 0


def is_no_limit_holdem(events: Sequence[SeenEvent]) -> bool:
    """Whether these are the events of such a hand, from its start."""
    start = next((event for event in events if event["type"] == "hand_start"), None)
    return start is not None and (start["game"], start["limit"]) == NO_LIMIT_HOLDEM


def read_betting(events: Sequence[SeenEvent]) -> Betting:
    start = next(event for event in events if event["type"] == "hand_start")
    players = sorted(start["players"], key=lambda player: (player["seat"] <= start["button"], player["seat"]))
    betting = Betting({player["player"]: Stake(player["stack"]) for player in players}, start["big_blind"])
    for event in events:
        if event["type"] in _CHOICES:
            betting.play(event["player"], _CHOICES[event["type"]], event.get("to", 0))
        elif event["type"] == "post":
            betting.post(event["player"], event["kind"], event["amount"])
        elif event["type"] == "board":
            betting.next_street()
    return betting
