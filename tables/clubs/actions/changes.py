"""Writing the club's record of changes. `wording.py` has a sentence for each kind."""

from tables.models import Club, ClubChange, ClubNight, Member


def note_change(club: Club, kind: str, by: Member | None, *, night: ClubNight | None = None, **facts: object) -> None:
    """The facts `member` and `other` are ids of members. A night's date is kept, since the night may be deleted."""
    dated = {"date": night.date.isoformat()} if night else {}
    ClubChange.objects.create(club=club, kind=kind, by=by, night=night, facts=dated | facts)
