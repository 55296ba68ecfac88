"""What a hand is made of. Players are numbered from the left of the button."""

from bisect import bisect_left
from dataclasses import field
from typing import Literal, NamedTuple

from engine import codec
from engine.cards import Cards
from engine.deck import Deck
from engine.records import Record, record
from engine.variants import Game, Limit

Phase = Literal["deal", "bet", "discard", "vote", "show", "over"]

ActionKind = Literal[
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "bring_in",
    "discard",
    "run_once",
    "run_twice",
    "show",
    "muck",
    "rabbit",
    "deal",
]


class Action(NamedTuple):
    """A player's move, or the dealer's.

    `amount` is the total that a bet or raise is made to, or the price that a caller believes they are paying.
    A deal names a player and cards only in a recorded hand; with no player it is to the board.
    """

    kind: ActionKind
    player: int | None = None
    amount: int | None = None
    cards: Cards | None = None


@codec.stored({"no_flop_no_drop": True})
@record
class Rake(Record):
    basis_points: int = 0
    cap: int | None = None
    no_flop_no_drop: bool = True


@codec.stored({"rake": Rake(0, None, True)})
@record
class Rules(Record):
    game: Game
    limit: Limit
    min_bet: int  # The big blind, or the small bet.
    big_bet: int  # Used in fixed limit only.
    small_blind: int = 0  # Pot limit counts it in full even when it is short or dead.
    bring_in: int = 0
    bet_cap: int | None = None  # Bets a round in fixed limit, the first included.
    rake: Rake = Rake()
    bomb_pot: bool = False
    run_it_twice: bool = False
    rabbit_hunting: bool = False
    seven_deuce_bounty: int = 0
    hole_card_tiebreak: bool = False
    big_bet_on_open_pair: bool = False
    raise_by_big_blind: bool = False  # For records from rooms where a raise need not match the one before.


@codec.stored()
@record
class Player(Record):
    id: str
    seat: int
    stack: int
    bet: int = 0  # What the player has bet in this round.
    paid: int = 0  # What the player put in the pot in earlier rounds.
    cards: Cards = field(default=(), repr=False)
    up: Cards = ()  # Those of `cards` that were dealt face up.
    shown: Cards = ()
    discarded: Cards = field(default=(), repr=False)  # Kept aside until replaced, so that nobody draws their own.
    drew: tuple[int, ...] = ()
    folded: bool = False


@record
class Pot(Record):
    amount: int
    contenders: tuple[int, ...]


@codec.stored(retired=("description",))
@record
class Award(Record):
    """A player's part of one share of one pot. An uncontested pot has no share and names no hand."""

    player: int
    amount: int
    pot: int
    run: int = 0
    share: str | None = None
    cards: Cards = ()


@codec.stored({"phase": "deal"})
@record
class Hand(Record):
    rules: Rules
    players: tuple[Player, ...]
    deck: Deck | None  # A recorded hand has none: its record supplies the cards, the shows and the mucks.
    chips: int  # The sum of the starting stacks.
    phase: Phase = "deal"
    street: int = 0
    queue: tuple[int, ...] = ()  # Who has yet to act in this phase. It is the turn of the first.
    dead_money: int = 0
    board: Cards = ()
    discards: Cards = field(default=(), repr=False)

    price: int = 0  # The bet to match.
    level: int = 0  # What the next raise is measured from: below the price after a bring-in or a short all-in.
    raise_size: int = 0
    full_bets: int = 0
    first_turns: int = 0  # How many players have not had a turn this round. They are the next to act.
    short_blinds: int = 0
    aggressor: int = 0  # Who bet or raised last, or else opened the round.

    rerun_from: int | None = None  # The street at which a second run of the board begins.
    first_board: Cards = ()  # When the board is run twice, the first run once it is complete.
    mucked: tuple[int, ...] = ()
    settled: tuple[Pot, ...] = ()  # The pots, once they are paid.
    awards: tuple[Award, ...] = ()
    rake: int = 0
    rabbit: Cards = ()

    @property
    def turn(self) -> int | None:
        return self.queue[0] if self.queue else None

    @property
    def boards(self) -> tuple[Cards, ...]:
        return (self.first_board, self.board) if self.first_board else (self.board,)

    @property
    def pot_total(self) -> int:
        """Everything in the pot, including the bets of this round."""
        total = self.dead_money
        for player in self.players:
            total += player.paid + player.bet
        return total

    def live(self) -> list[int]:
        standing = [index for index, player in enumerate(self.players) if not player.folded]
        return [index for index in standing if index not in self.mucked] if self.mucked else standing

    def can_bet(self) -> list[int]:
        return [index for index, player in enumerate(self.players) if player.stack and not player.folded]

    def is_contested(self) -> bool:
        """Whether two or more players are live."""
        standing = -len(self.mucked)
        for player in self.players:
            if not player.folded:
                standing += 1
        return standing > 1

    def two_can_bet(self) -> bool:
        found = False
        for player in self.players:
            if player.stack and not player.folded:
                if found:
                    return True
                found = True
        return False

    def players_with(self, index: int, player: Player) -> tuple[Player, ...]:
        players = list(self.players)
        players[index] = player
        return tuple(players)

    def with_player(self, index: int, player: Player) -> "Hand":
        after = self.draft()
        after.players = self.players_with(index, player)
        return after.freeze()

    def out_of_queue(self, index: int) -> tuple[int, ...]:
        return tuple([other for other in self.queue if other != index])


def starting_at(first: int, players: list[int]) -> tuple[int, ...]:
    """Orders `players` clockwise, starting with `first` or, if that player is not among them, the next one."""
    place = bisect_left(players, first)
    return tuple(players[place:] + players[:place])
