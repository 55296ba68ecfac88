"""Where in the order each card must come from. It follows from the game and from what players did in public."""

from collections import deque
from typing import NamedTuple

from engine.fairness.receipts import Step
from engine.variants import Game

BOARD_SIZE = 5
STUD_ROUNDS = 4


class Failure(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Failure(reason)


class _Due(NamedTuple):
    type: str
    seat: int
    size: int | None  # None for a draw, whose size is the player's choice.


class Positions:
    def __init__(self, game: Game, seats: list[int]) -> None:
        """`seats` are in dealing order."""
        self.game, self.live = game, list(seats)
        self.first_cards = game.held_on[0]
        self.next = 0
        self.dealt: dict[int, list[int]] = {seat: [] for seat in seats}
        self.throws: dict[int, list[tuple[int, int]]] = {seat: [] for seat in seats}  # When each threw, and how many.
        self._due = deque(_Due("deal", seat, self.first_cards) for seat in seats)
        self._rounds_left = sum(street.draw for street in game.streets) if game.has_blinds else STUD_ROUNDS
        self._boards = [0, 0]
        self._has_hunted = False

    @property
    def has_dealt_everyone(self) -> bool:
        return all(self.dealt.values())

    def follow(self, step: Step) -> range:
        """Returns the positions in the deck's order that this event's cards must come from."""
        if step.type == "reshuffle":
            due = self._due[0] if self._due else None
            require(
                due and due.type == "deal" and self.next + (due.size or 0) > len(self.game.pack), "needless_reshuffle"
            )
        elif step.type == "fold":
            require(not self._due and step.seat in self.live, "wrong_deal")
            self.live.remove(step.seat)
        elif step.type == "discard":
            require(not self._due and step.seat in self.live and self.game.board_size, "wrong_deal")
            self._throw(step)
        elif step.type in ("board", "rabbit") and self.game.board_size:
            self._spread(step)
        else:
            self._serve(step)
        taken = range(self.next, self.next + len(step.cards))
        self.next = taken.stop
        if step.type == "deal":
            self.dealt[step.seat] += taken
        return taken

    def _spread(self, step: Step) -> None:
        first, size = self._boards[0], len(step.cards)
        require(size and not self._due and not self._has_hunted, "wrong_deal")
        if step.type == "rabbit":
            require(first + size == BOARD_SIZE, "wrong_deal")
            self._has_hunted = True
            return
        require(step.run == 0 or (step.run == 1 and first == BOARD_SIZE), "wrong_deal")
        self._boards[step.run] += size
        require(self._boards[step.run] <= BOARD_SIZE, "wrong_deal")

    def _serve(self, step: Step) -> None:
        if not self._due:
            self._begin_round()
        due = self._due.popleft()
        require((step.type, step.seat) == (due.type, due.seat) and due.size in (None, len(step.cards)), "wrong_deal")
        if step.type == "draw":
            self._throw(step)
            if step.count:
                self._due.append(_Due("deal", step.seat, step.count))

    def _begin_round(self) -> None:
        require(self._rounds_left and self.live, "wrong_deal")
        self._rounds_left -= 1
        if self.game.has_draws:
            self._due += (_Due("draw", seat, None) for seat in self.live)
        elif len(self.game.pack) - self.next < len(self.live):
            self._due.append(_Due("board", -1, 1))
        else:
            self._due += (_Due("deal", seat, 1) for seat in self.live)

    def _throw(self, step: Step) -> None:
        require(0 <= step.count <= self.first_cards, "wrong_deal")
        self.throws[step.seat].append((self.next, step.count))
