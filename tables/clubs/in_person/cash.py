"""A cash game's buy-ins and cash-outs, in cents."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tables.models import InPersonStep, ResultLine


@dataclass
class CashPlayer:
    member: int
    buy_ins: list[int] = field(default_factory=list)
    cash_outs: dict[int, int] = field(default_factory=dict)  # By sitting, since a player may leave and come back.
    is_playing: bool = True

    @property
    def bought_in(self) -> int:
        return sum(self.buy_ins)

    @property
    def cashed_out(self) -> int:
        return sum(self.cash_outs.values())

    @property
    def net(self) -> int:
        return self.cashed_out - self.bought_in

    @property
    def sitting(self) -> int:
        """The sitting that a cash-out now belongs to. A second cash-out for one sitting corrects the first."""
        return max(self.cash_outs, default=0) + self.is_playing


class CashGame:
    def __init__(self, steps: Iterable[InPersonStep]) -> None:
        self.players: dict[int, CashPlayer] = {}
        for step in steps:
            assert step.member_id is not None
            player = self.players.setdefault(step.member_id, CashPlayer(step.member_id))
            if step.kind == "cash_out":
                player.cash_outs[step.facts["sitting"]] = step.facts["cents"]
                player.is_playing = False
            else:
                player.buy_ins.append(step.facts["cents"])
                player.is_playing |= step.kind == "buy_in"  # A forgotten buy-in brings nobody back to the table.

    @property
    def bought_in(self) -> int:
        return sum(player.bought_in for player in self.players.values())

    @property
    def cashed_out(self) -> int:
        return sum(player.cashed_out for player in self.players.values())

    @property
    def difference(self) -> int:
        """It is positive if more was cashed out than was bought."""
        return self.cashed_out - self.bought_in

    def lines(self) -> list[ResultLine]:
        return [ResultLine(player.member, player.net, player.bought_in) for player in self.players.values()]
