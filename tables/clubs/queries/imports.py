"""What a club already has from earlier imports."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from django.db.models import QuerySet

from tables.clubs.imports.findings import Sitting, digest, person_named
from tables.clubs.names import free_name, member_key
from tables.clubs.queries.members import member_names, merges_in
from tables.models import Club, ClubNight, ImportedHand, NightSource
from tables.models.clubs import MAX_MEMBER_NAME_LENGTH

SIMILARITY = 0.8
SHORTEST_PREFIX = 3


def sources_in(club: Club) -> QuerySet[NightSource]:
    return NightSource.objects.filter(night__club=club)


def hands_of(night: ClubNight) -> QuerySet[ImportedHand]:
    return ImportedHand.objects.filter(source__night=night)


def own_key(club: Club, kind: str, pk: int) -> str:
    """Names a night or a hand of this site in an export, so that it is known if it ever comes back."""
    return digest(club.key, kind, pk)


def sitting_of(source: NightSource) -> Sitting | None:
    if source.started_at is None or source.ended_at is None:
        return None
    return Sitting(source.started_at, source.ended_at, source.people, source.game_id)


def known_people(club: Club) -> dict[str, int]:
    """Gives the member for each person whom the club knows, by a remembered answer or by their own name."""
    by_name = {person_named(name): pk for pk, name in member_names(club).items()}
    return by_name | dict(club.aliases.values_list("key", "member"))


def proposed_names(
    club: Club, names: Mapping[str, str], together: Mapping[str, Iterable[str]], *, guesses: bool
) -> dict[str, str]:
    """Proposes a member's name for each person whom the club does not know yet.

    People of one name are one member, unless they played at the same time. With `guesses`, so are those of like names.
    """
    known, members, merges = known_people(club), member_names(club), merges_in(club)
    current = {pk: members[merges.get(pk, pk)] for pk in members}
    chosen = {person: current[known[person]] for person in names if person in known}
    by_letters = {_letters(name): current[pk] for pk, name in members.items()}
    unknown = [person for person in names if person not in known]
    # Those who have a member's own name choose first, and then those who met the most people.
    for person in sorted(
        unknown, key=lambda each: (person_named(names[each]) not in known, -len([*together.get(each, ())]))
    ):
        name, busy = names[person], {member_key(chosen[other]) for other in together.get(person, ()) if other in chosen}
        if (member := known.get(person_named(name))) is not None:
            name = current[member]
        elif guesses and (alike := _alike(name, by_letters)) and member_key(alike) not in busy:
            name = alike
        if member_key(name) in busy:
            name = free_name(name[: MAX_MEMBER_NAME_LENGTH - 4], busy | set(map(member_key, members.values())))
        chosen[person] = name
        by_letters.setdefault(_letters(name), name)
    return {person: chosen[person] for person in unknown}


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, member_key(name)))


def _alike(name: str, by_letters: Mapping[str, str]) -> str | None:
    """Finds "Ann" for "ann_2", "Annie" or "Anne". Two numbered names, such as "Seat 1" and "Seat 2", are not alike."""
    letters = _letters(name)
    if len(letters) < SHORTEST_PREFIX:
        return None
    starts = [
        other
        for other in by_letters
        if len(other) >= SHORTEST_PREFIX and (letters.startswith(other) or other.startswith(letters))
    ]
    found = get_close_matches(letters, by_letters, 1, SIMILARITY) or (starts if len(starts) == 1 else [])
    if not found or all(any(map(str.isdigit, each)) for each in (name, by_letters[found[0]])):
        return None
    return by_letters[found[0]]
