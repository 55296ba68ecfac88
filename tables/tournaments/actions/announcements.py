"""Writing to a tournament's log."""

from tables.models import Announcement, Player, Tournament
from tables.shared import clock


def announce(event: Tournament, kind: str, by: Player | None = None, **facts: object) -> None:
    Announcement.objects.create(tournament=event, kind=kind, by=by, facts=facts, at=clock.as_datetime(clock.now()))
