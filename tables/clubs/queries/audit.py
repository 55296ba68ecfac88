"""Checking the clubs' books, for `manage.py audit`."""

from collections.abc import Iterator

from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from tables.clubs.queries.imports_audit import import_differences
from tables.ledger.queries.settlement import settlement_of
from tables.models import (
    Answer,
    Club,
    ClubNight,
    ClubPayment,
    ClubResult,
    InPersonStep,
    Member,
    NightId,
    Payment,
    ScheduledNight,
    Season,
)


def club_differences() -> Iterator[str]:
    owners = Member.objects.current().filter(club=OuterRef("pk"), role=Member.Role.OWNER, player__erased_at=None)
    for club in Club.objects.filter(~Exists(owners)).values_list("pk", flat=True):
        yield f"Club {club} has no owner."
    yield from _nights()
    yield from _seasons()
    yield from _payments()
    yield from _calendar()
    yield from import_differences()


def _nights() -> Iterator[str]:
    nights = ClubNight.objects.annotate(total=Sum("results__net"), rows=Count("results"))
    must_add_up = nights.exclude(kind=ClubNight.Kind.IMPORTED, in_balance=False)
    for night, total in must_add_up.filter(Q(total__gt=0) | Q(total__lt=0)).values_list("pk", "total"):
        yield f"Club night {night} has results that add up to {total} cents."
    for night in nights.filter(Q(is_final=True, rows=0) | Q(is_final=False, rows__gt=0)).values_list("pk", flat=True):
        yield f"Club night {night} is final without results, or has results without being final."
    in_person = ClubNight.objects.filter(kind=ClubNight.Kind.IN_PERSON, is_final=False, in_person=None)
    for night in in_person.values_list("pk", flat=True):
        yield f"Club night {night} is being played in person, but has no game."
    strays = InPersonStep.objects.exclude(member=None).exclude(member__club=F("game__night__club"))
    for night in strays.values_list("game", flat=True).distinct():
        yield f"Club night {night} has a step for a member of another club."
    misplaced = ClubResult.objects.filter(Q(member__merged_into__isnull=False) | ~Q(member__club=F("night__club")))
    for night in misplaced.values_list("night", flat=True):
        yield f"Club night {night} has a result for a member who is merged, or is of another club."


def _seasons() -> Iterator[str]:
    for season in Season.objects.iterator():
        if bool(season.winners) != bool(season.ended_on):
            yield f"Season {season.pk} has ended without a winner, or has a winner without having ended."
        if Member.objects.filter(club=season.club_id, pk__in=season.winners).count() != len(season.winners):
            yield f"Season {season.pk} has a winner who is not a member of its club."


def _calendar() -> Iterator[str]:
    never_due = ScheduledNight.objects.filter(outcome=ScheduledNight.Outcome.PENDING, due_at=None)
    for scheduled in never_due.values_list("pk", flat=True):
        yield f"Scheduled night {scheduled} is still to come, but has no due time."
    for scheduled in Answer.objects.exclude(member__club=F("scheduled__club")).values_list("scheduled", flat=True):
        yield f"Scheduled night {scheduled} has an answer from a member of another club."


def _payments() -> Iterator[str]:
    strays = ClubPayment.objects.exclude(payer__club=F("club"), payee__club=F("club"))
    for payment in strays.values_list("pk", flat=True):
        yield f"Club payment {payment} names a member of another club."
    in_a_club = Payment.objects.filter(Q(table__club_night__is_final=True) | Q(tournament__club_night__is_final=True))
    copies = ClubPayment.objects.filter(original=OuterRef("pk"), cents=OuterRef("cents"), is_undone=False)
    counted = in_a_club.alias(is_counted=Exists(copies))
    wrong = Q(undone_by=None, is_counted=False) | Q(undone_by__isnull=False, is_counted=True)
    for payment, table, tournament in counted.filter(wrong).values_list("pk", "table", "tournament"):
        # A payment between two lines that its ledger has merged comes to nothing, and has no copy.
        marks = settlement_of(NightId(table or 0, tournament or 0)).marks
        if any(mark.id == payment and mark.debt.payer != mark.debt.payee for mark in marks):
            yield f"Payment {payment} differs from its copy in a club's balance."
