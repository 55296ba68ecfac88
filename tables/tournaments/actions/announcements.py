"""Writing to a tournament's log."""

from tables.models import Announcement, NightId, Player, Tournament
from tables.shared import clock, topics


def announce(tournament: Tournament, kind: str, by: Player | None = None, **facts: object) -> None:
    Announcement.objects.create(tournament=tournament, kind=kind, by=by, facts=facts, at=clock.as_datetime(clock.now()))
    topics.changed(topics.content_of(NightId(tournament=tournament.pk)))
