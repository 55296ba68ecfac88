"""Reading a night in person."""

from collections import Counter
from collections.abc import Collection, Sequence

from tables.clubs.in_person.cash import CashGame
from tables.clubs.in_person.tournament import CLOCK_STEPS, InPersonTournament
from tables.clubs.queries.members import merges_in
from tables.clubs.queries.nights import final_nights
from tables.models import Club, ClubResult, InPersonGame, InPersonStep, Member

RECENT_NIGHTS = 10


def subject_of(night_id: int) -> str:
    """The subject that is named when the game changes."""
    return f"in person {night_id}"


def standing_steps(game: InPersonGame) -> list[InPersonStep]:
    return list(game.steps.filter(is_undone=False).order_by("pk"))


def state_of(game: InPersonGame, steps: Sequence[InPersonStep] | None = None) -> CashGame | InPersonTournament:
    steps = standing_steps(game) if steps is None else steps
    return CashGame(steps) if game.stored_format is None else InPersonTournament(game.format, steps)


def tournament_of(game: InPersonGame) -> InPersonTournament:
    return InPersonTournament(game.format, standing_steps(game))


def undoable(game: InPersonGame, steps: Sequence[InPersonStep]) -> set[int]:
    """Any step of a cash game can be undone. A tournament's steps build on each other, so they are undone from the
    latest back. The clock's steps have their own order, so that undoing a knockout need not undo a pause.
    """
    if game.stored_format is None:
        return {step.pk for step in steps}
    latest = {step.kind in CLOCK_STEPS: step for step in steps}
    return {step.pk for step in latest.values() if step.kind != "start" or step is steps[-1]}


def absent_members(club: Club, playing: Collection[int]) -> list[Member]:
    """Returns the members who are not in the game. Those who came most often lately are first."""
    merges = merges_in(club)
    recent = list(final_nights(club).values_list("pk", flat=True)[:RECENT_NIGHTS])
    nights = Counter(ClubResult.objects.filter(night__in=recent).values_list("member", flat=True))
    absent = club.members.current().exclude(pk__in=[merges.get(member, member) for member in playing])
    return sorted(absent.only("name", "club"), key=lambda member: (-nights[member.pk], member.name.casefold()))
