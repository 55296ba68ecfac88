"""What is left to pay for one night, or for several together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tables.ledger import settle_up
from tables.ledger.queries import cash_nights, tournament_nights
from tables.ledger.queries.merges import Merges, merges_covering
from tables.ledger.queries.night import Night
from tables.ledger.settle_up import Debt
from tables.models import ClubNight, CombinedNight, Merge, NightId, Payment
from tables.models.settling import combined_with


class RecordedPayment(NamedTuple):
    """A payment that a player has marked as made."""

    id: int
    night: NightId
    is_joint: bool
    debt: Debt
    marked_by: str
    undone_by: str | None
    payer_name: str
    payee_name: str


@dataclass(frozen=True)
class Settlement:
    nights: list[Night]  # Nights and payments are both listed oldest first.
    marks: list[RecordedPayment]  # This includes payments that were undone.
    merges: Merges  # The nights and the payments have these applied already.
    club_nights: list[ClubNight]  # These are set if the nights are a club's.

    @property
    def night_ids(self) -> list[NightId]:
        return [night.id for night in self.nights]

    @property
    def decimals(self) -> int:
        return max(night.decimals for night in self.nights)

    @cached_property
    def names(self) -> dict[int, str]:
        """Returns the name of everyone who can pay or be paid. An undone merge can leave a payer with no line."""
        people = [(night.owner.pk, night.owner.username) for night in self.nights if night.owner]
        for mark in self.marks:
            people += [(mark.debt.payer, mark.payer_name), (mark.debt.payee, mark.payee_name)]
        others = {self.merges.holder_of(player): self.merges.line_name(player, name) for player, name in people}
        return others | {line.player: line.name for night in self.nights for line in night.lines if not line.is_bot}

    @cached_property
    def dues(self) -> dict[int, int]:
        total: Counter[int] = Counter()
        for night in self.nights:
            total.update(night.dues)
        return dict(total)

    @cached_property
    def undecided(self) -> list[Night]:
        return [night for night in self.nights if night.is_undecided]

    @property
    def is_undecided(self) -> bool:
        return len(self.undecided) == len(self.nights)

    @cached_property
    def paid(self) -> list[Debt]:
        return [mark.debt for mark in self.marks if mark.undone_by is None]

    @property
    def is_in_club(self) -> bool:
        """Once a club has recorded the results, its page says who owes what, and nothing is due here."""
        return any(night.is_final for night in self.club_nights)

    @cached_property
    def due(self) -> list[Debt]:
        return [] if self.is_in_club else settle_up.still_due(self.dues, self._counted)

    @cached_property
    def outstanding(self) -> dict[int, int]:
        return {} if self.is_in_club else settle_up.outstanding(self.dues, self._counted)

    def night(self, night_id: NightId) -> Night:
        return next(night for night in self.nights if night.id == night_id)

    @cached_property
    def _counted(self) -> list[Debt]:
        """An entry fee paid to the host in advance counts only once the tournament ends. Until then it would show as
        owed back.
        """
        waiting = {night.id for night in self.undecided}
        standing = [] if self.is_undecided else [mark for mark in self.marks if mark.undone_by is None]
        return [mark.debt for mark in standing if mark.is_joint or mark.night not in waiting]


def read_nights(ids: Collection[NightId]) -> list[Night]:
    """Returns the nights, oldest first."""
    tables = cash_nights.read([night.table for night in ids if night.table])
    tournaments = tournament_nights.read([night.tournament for night in ids if night.tournament])
    return sorted([*tables, *tournaments], key=lambda night: (night.date, night.id))


def settlement_of(night: NightId) -> Settlement:
    return settlements([night])[night]


def settlements(nights: Iterable[NightId]) -> dict[NightId, Settlement]:
    """Returns each night's settlement. Nights that are settled together share one."""
    ids = combined_with(nights)
    groups = {combined.night: combined.group for combined in CombinedNight.objects.filter(NightId.among(ids))}
    together: defaultdict[object, list[Night]] = defaultdict(list)
    for night in read_nights(ids):
        together[groups.get(night.id, night.id)].append(night)
    marks, merges = _recorded_payments(ids), merges_covering(ids)
    in_clubs = list(ClubNight.objects.filter(NightId.among(ids)))
    settled = [_settlement(each, marks, merges, in_clubs) for each in together.values()]
    return {night.id: settlement for settlement in settled for night in settlement.nights}


def _settlement(
    nights: list[Night], all_marks: list[RecordedPayment], all_merges: list[Merge], in_clubs: list[ClubNight]
) -> Settlement:
    """A payment between two players who now share a line is left out, until their merge is undone."""
    ids = {night.id for night in nights}
    merges = Merges(merge for merge in all_merges if merge.nights & ids)
    marks = [
        mark._replace(debt=Debt(payer, payee, mark.debt.amount))
        for mark in all_marks
        if mark.night in ids
        and (payer := merges.holder_of(mark.debt.payer)) != (payee := merges.holder_of(mark.debt.payee))
    ]
    return Settlement(
        [merges.apply(night) for night in nights], marks, merges, [each for each in in_clubs if each.ledger_id in ids]
    )


def _recorded_payments(ids: set[NightId]) -> list[RecordedPayment]:
    names = (f"{party}__username" for party in ("marked_by", "undone_by", "payer", "payee"))
    columns = ("pk", "table", "tournament", "is_joint", "payer", "payee", "cents", *names)
    rows = Payment.objects.filter(NightId.among(ids)).order_by("pk").values_list(*columns)
    return [
        RecordedPayment(pk, NightId(table or 0, tournament or 0), is_joint, Debt(payer, payee, cents), *people)
        for pk, table, tournament, is_joint, payer, payee, cents, *people in rows
    ]
