"""The club's running balance, and the payments that would settle it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Max, Sum

from tables.clubs.queries.members import merges_in
from tables.ledger import settle_up
from tables.ledger.settle_up import Debt
from tables.models import Club, ClubResult, Member

# The plan of payments stays the same while people follow it, for this many payments after a night.
RECENT_PAYMENTS = 500


class OwedPayment(NamedTuple):
    payer: Member
    payee: Member
    cents: int


@dataclass(frozen=True)
class Balance:
    club: Club
    after_last_night: dict[int, int]  # By member, positive for someone who is owed.
    paid_since: list[Debt]
    last_payment: int  # A form sends this id back, so that a payment that two people mark at once counts once.

    @cached_property
    def outstanding(self) -> dict[int, int]:
        left = settle_up.outstanding(self.after_last_night, self.paid_since)
        return {member: cents for member, cents in left.items() if cents}

    @cached_property
    def members(self) -> dict[int, Member]:
        return self.club.members.in_bulk(self.outstanding)

    @cached_property
    def due(self) -> list[OwedPayment]:
        debts = settle_up.still_due(self.after_last_night, self.paid_since) if self.outstanding else []
        return [OwedPayment(self.members[payer], self.members[payee], cents) for payer, payee, cents in debts]

    def due_for(self, member: int) -> list[OwedPayment]:
        is_square = member not in self.outstanding
        return [] if is_square else [owed for owed in self.due if member in (owed.payer.pk, owed.payee.pk)]


def balance_of(club: Club) -> Balance:
    # This id is read first. A payment that is marked while the rest is read then makes the form stale.
    last_payment = club.payments.aggregate(last=Max("pk"))["last"] or 0
    nights, merges = club.nights.filter(in_balance=True), merges_in(club)
    results = ClubResult.objects.filter(night__in=nights.values("pk"))
    totals = Counter(dict(results.values_list("member").annotate(Sum("net"))))

    def debt(payer: int, payee: int, cents: int) -> Debt:
        return Debt(merges.get(payer, payer), merges.get(payee, payee), cents)

    standing = club.payments.filter(is_undone=False)
    since = nights.aggregate(last=Max("recorded_at"))["last"] or club.founded_at
    latest = standing.filter(marked_at__gt=since).order_by("-pk")[:RECENT_PAYMENTS]
    recent = {pk: debt(*parts) for pk, *parts in latest.values_list("pk", "payer", "payee", "cents")}
    older = standing.exclude(pk__in=recent).values_list("payer", "payee").annotate(Sum("cents"))
    before = settle_up.outstanding(totals, [debt(*parts) for parts in older])
    paid_since = [each for each in reversed(recent.values()) if each.payer != each.payee]
    return Balance(club, {member: cents for member, cents in before.items() if cents}, paid_since, last_payment)


def debts_of(member: Member) -> list[OwedPayment]:
    """A member who was merged into another has no debts of their own."""
    return balance_of(member.club).due_for(member.pk)
