"""What clubs store about one player, for the download of their data."""

from typing import Any

from django.db.models import F, Q

from tables.clubs.queries.members import merges_in
from tables.models import Answer, CalendarFeed, InPersonStep, Member, Player


def clubs_of(player: Player) -> list[dict[str, Any]]:
    return [_membership(member) for member in player.memberships.select_related("club").order_by("pk")]


def _membership(member: Member) -> dict[str, Any]:
    club = member.club
    own = [member.pk, *(merged for merged, last in merges_in(club).items() if last == member.pk)]
    results = member.results.values(
        "place",
        "knockouts",
        net_cents=F("net"),
        bought_in_cents=F("bought_in"),
        date=F("night__date"),
        night_name=F("night__name"),
    )
    payments = club.payments.filter(Q(payer__in=own) | Q(payee__in=own)).values(
        "cents", "marked_at", "is_undone", payer_name=F("payer__name"), payee_name=F("payee__name")
    )
    steps = InPersonStep.objects.filter(member__in=own)
    answers = Answer.objects.filter(member__in=own).values("choice", starts_at=F("scheduled__starts_at"))
    return {
        "club": club.name,
        **{fact: getattr(member, fact) for fact in ("name", "role", "status", "payment_note", "joined_at")},
        "other_names": list(club.members.filter(pk__in=own[1:]).values_list("name", flat=True)),
        "results": list(results.order_by("night__date", "night")),
        "seasons_won": list(club.seasons.filter(winners__overlap=own).order_by("pk").values("name", "ended_on")),
        "payments": list(payments.order_by("pk")),
        "steps_in_person": list(steps.order_by("pk").values("kind", "facts", "is_undone", date=F("game__night__date"))),
        "answers": list(answers.order_by("pk")),
        "has_calendar_feed": CalendarFeed.objects.filter(member=member).exists(),
        "imports": list(club.imports.filter(by=member).order_by("pk").values("started_at", file=F("files__name"))),
        "changes_made": list(club.changes.filter(by=member).order_by("pk").values("kind", "at")),
    }
