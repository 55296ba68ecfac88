"""Compares what the clubs' hosts were told with the database, and with what their chat received."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q

from benchmarks.faults.chat import Posts
from benchmarks.faults.clubs import IMPORTED_HANDS, Evening
from tables.models import ClubMessage, ClubNight, ImportedHand, ScheduledNight


def verify(evenings: list[Evening], posts: Posts) -> dict[str, Any]:
    lost, doubled, done = Counter[str](), Counter[str](), Counter[str]()
    for evening in evenings:
        for kind, expected, found in _counts(evening, posts[evening.webhook]):
            done[kind] += expected
            lost[kind] += max(expected - found, 0)
            doubled[kind] += max(found - expected, 0)
    return {
        "lost_in_clubs": dict(+lost),
        "doubled_in_clubs": dict(+doubled),
        "done_in_clubs": dict(done),
        "imports_given_up": sum(evening.imports_given_up for evening in evenings),
    }


def _counts(evening: Evening, posted: list[bytes]) -> Iterator[tuple[str, int, int]]:
    """Yields a kind of thing, how many of it there must be, and how many there are."""
    club = evening.club
    online = club.nights.filter(kind=ClubNight.Kind.ONLINE)
    yield "nights", evening.is_scheduled, online.count()
    yield "dates", 2 * evening.is_scheduled, club.scheduled_nights.count()
    yield "results", evening.is_played, online.filter(is_final=True).count()
    yield "nights", evening.is_imported, club.nights.filter(kind=ClubNight.Kind.IMPORTED).count()
    yield "imported_hands", IMPORTED_HANDS * evening.is_imported, club.imported_hands.count()
    paid = Counter(club.payments.values_list("cents", flat=True))
    for cents in evening.payments:
        yield "payments", 1, paid[cents]

    # The chat is greeted, and told of each reminder, opening and result. A message that still waits is not lost.
    # The online night's reminder is left out, because it rightly expires within seconds, when that night starts.
    reminded, opened = Q(setup=None, is_reminded=True), Q(outcome=ScheduledNight.Outcome.OPENED)
    news = club.scheduled_nights.filter(reminded | opened).count() + online.filter(is_final=True).count()
    waiting = club.messages.exclude(webhook=None).exclude(
        kind=ClubMessage.Kind.REMINDER, scheduled__setup=evening.setup
    )
    yield "messages", 1 + news, len({post for post in posted if rb"Online\nComing" not in post}) + waiting.count()
    yield "messages", 0, len(posted) - len(set(posted))


def plant(evening: Evening, posts: Posts) -> None:
    """Loses or doubles one thing of each kind, to show that the checks find them."""
    club, payment = evening.club, evening.club.payments.earliest("pk")
    club.payments.filter(pk=payment.pk).update(cents=F("cents") + 100)  # The first is lost, and the second doubled.
    club.nights.filter(kind=ClubNight.Kind.IMPORTED).update(kind=ClubNight.Kind.ENTERED)
    club.nights.filter(kind=ClubNight.Kind.ONLINE).update(is_final=False)
    club.scheduled_nights.filter(setup=None).delete()
    ImportedHand.objects.filter(pk=club.imported_hands.earliest("pk").pk).delete()
    posts[evening.webhook].append(posts[evening.webhook][0])
