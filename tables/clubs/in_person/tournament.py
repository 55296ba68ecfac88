"""A tournament in person, worked out from its steps. Prices and prizes are in the units of its `Format`.

Steps were checked when they were recorded, and are not checked again here. `directing.py` does the checking.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.tournament import Format, payouts
from tables.clubs.in_person.clock import Clock
from tables.clubs.in_person.seating import Seat
from tables.ledger.queries.night import CENT_DECIMALS
from tables.models import InPersonStep, ResultLine, Tournament

CLOCK_STEPS = ("pause", "resume", "set_clock")


@dataclass
class Entrant:
    member: int
    paid: int = 0
    re_entries: int = 0
    rebuys: int = 0
    has_add_on: bool = False
    knockouts: int = 0
    bounties: int = 0
    is_out: bool = False


class InPersonTournament:
    def __init__(self, rules: Format, steps: Iterable[InPersonStep]) -> None:
        self.rules, self.clock = rules, Clock(rules.levels)
        self.players: dict[int, Entrant] = {}
        self.seats: dict[int, Seat] = {}
        self.out: list[list[int]] = []  # In the order of going out. Those who tied are in one list.
        self.deal: dict[int, tuple[int, int]] = {}  # Each player's stack, and their share.
        self.prize_pool = self.chips_in_play = 0
        self.has_started = self.is_paused = False
        for step in steps:
            self.apply(step)

    @property
    def remaining(self) -> list[int]:
        return [member for member, entrant in self.players.items() if not entrant.is_out]

    @property
    def is_decided(self) -> bool:
        return self.has_started and (bool(self.deal) or len(self.remaining) == 1)

    @property
    def table_count(self) -> int:
        return len({seat.table for seat in self.seats.values()})

    @property
    def prizes(self) -> list[int]:
        return payouts.prizes(self.prize_pool, len(self.players), self.rules.split)

    def cents(self, amount: int) -> int:
        return amount * int(10 ** (CENT_DECIMALS - self.rules.decimals))

    def places(self) -> dict[int, int]:
        """Those who are still in have no place until the tournament is decided. A deal places them by their stacks."""
        groups = [dict.fromkeys(tied, 0) for tied in self.out]
        if self.is_decided:
            groups.append({member: self.deal[member][0] if self.deal else 0 for member in self.remaining})
        places: dict[int, int] = {}
        for stacks in groups:
            places |= payouts.finishing_places(stacks, len(self.players) - len(places))
        return places

    def winnings(self) -> dict[int, int]:
        """Returns each placed player's prize, without bounties."""
        return payouts.winnings(self.places(), self.prizes) | {member: deal[1] for member, deal in self.deal.items()}

    def bounties_of(self, entrant: Entrant) -> int:
        """A player who was never knocked out gets their own bounty back."""
        return entrant.bounties + (self.rules.bounty if self.is_decided and not entrant.is_out else 0)

    def lines(self) -> list[ResultLine]:
        places, prizes = self.places(), self.winnings()
        nets = {member: prizes[member] + self.bounties_of(each) - each.paid for member, each in self.players.items()}
        return [
            ResultLine(member, self.cents(nets[member]), self.cents(each.paid), places[member], each.knockouts)
            for member, each in self.players.items()
        ]

    def as_online(self, now: int) -> Tournament:
        """Returns an unsaved online tournament in the same state, so that its rules and its clock can be used."""
        twin = Tournament(
            status=Tournament.Status.RUNNING if self.has_started else Tournament.Status.REGISTERING,
            is_paused=self.is_paused,
            played=self.clock.played(now),
            clocked_at=now,
            highest_level=self.clock.highest_level(now),
            entrants=len(self.players),
            remaining=len(self.remaining),
            open_tables=self.table_count,
            prize_pool=self.prize_pool,
            chips_in_play=self.chips_in_play,
        )
        twin.format = self.rules
        return twin

    def apply(self, step: InPersonStep) -> None:
        if step.member_id is not None:
            self._apply_to(self.players.setdefault(step.member_id, Entrant(step.member_id)), step)
        elif step.kind == "start":
            self.has_started = True
        elif step.kind in ("pause", "resume"):
            self.is_paused = step.kind == "pause"
        elif step.kind == "deal":
            self.deal = {member: (stack, share) for member, stack, share in step.facts["shares"]}
        self.seats |= {member: Seat(table, seat) for member, table, seat in step.facts.get("seats", ())}
        is_running = self.has_started and not self.is_paused and not self.is_decided
        self.clock.set(step.at, is_running=is_running, played=step.facts.get("played"))

    def _apply_to(self, entrant: Entrant, step: InPersonStep) -> None:
        rules, member = self.rules, entrant.member
        match step.kind:
            case "enter" | "re_enter":
                entrant.re_entries += entrant.is_out
                entrant.is_out = False
                self.out = [others for tied in self.out if (others := [each for each in tied if each != member])]
                entrant.paid += rules.bounty
                self._sell(entrant, rules.starting_stack, rules.buy_in)
            case "withdraw":
                self._sell(self.players.pop(member), -rules.starting_stack, -rules.buy_in)
                self.seats.pop(member, None)
            case "rebuy":
                entrant.rebuys += 1
                self._sell(entrant, rules.starting_stack, rules.buy_in)
            case "add_on":
                entrant.has_add_on = True
                self._sell(entrant, rules.add_on_chips, rules.add_on_price)
            case "knock_out":
                entrant.is_out = True
                del self.seats[member]
                self.out.append([*(self.out.pop() if step.facts["is_tied"] else ()), member])
                self._award_bounty(entrant, step.facts["winners"])

    def _sell(self, entrant: Entrant, chips: int, price: int) -> None:
        entrant.paid += price
        self.prize_pool += price
        self.chips_in_play += chips

    def _award_bounty(self, loser: Entrant, winners: list[int]) -> None:
        """If nobody is named, the bounty goes back to the player who paid it."""
        takers = [self.players[winner] for winner in winners] or [loser]
        for taker, share in zip(takers, payouts.apportion(self.rules.bounty, [1] * len(takers)), strict=True):
            taker.bounties += share
            taker.knockouts += bool(winners)
