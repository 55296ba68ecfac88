"""Making and revoking a member's calendar feed."""

from tables.clubs.actions.locking import as_member
from tables.models import CalendarFeed, Member


def start_feed(me: Member) -> None:
    with as_member(me):
        CalendarFeed.objects.get_or_create(member=me)


def revoke_feed(me: Member) -> None:
    with as_member(me):
        CalendarFeed.objects.filter(member=me).delete()
