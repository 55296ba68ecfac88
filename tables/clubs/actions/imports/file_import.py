"""One file while it is being saved: who its people are, and what it has added so far."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from tables.clubs.actions.roster import members_named
from tables.clubs.imports.findings import NOBODY, Findings, FoundLine, person_named
from tables.clubs.queries.imports import known_people, proposed_names
from tables.clubs.queries.members import logins_in, merges_in
from tables.histories.actions import imported
from tables.models import ImportFile, Member, MemberAlias, ResultLine
from tables.models.imports import NO_MEMBER


class FileImport:
    def __init__(
        self, by: Member, file: ImportFile, findings: Findings, names: Mapping[str, str], in_balance: bool
    ) -> None:
        self.by, self.club, self.file, self.findings, self.in_balance = by, by.club, file, findings, in_balance
        self.problems = findings.problems
        self.hand_ids: list[int] = []
        self.holder: tuple[str, int] | None = None  # The person whose own cards are kept, and their login.
        self.members = self._members(names)

    @cached_property
    def merges(self) -> dict[int, int]:
        return merges_in(self.club)

    def lines(self, found: Iterable[FoundLine]) -> list[ResultLine]:
        return [ResultLine(self.members[line.person], *line[1:]) for line in found]

    def note_added(self, kind: str, ids: Iterable[int]) -> None:
        self.file.added.setdefault(kind, []).extend(ids)

    def remember(self, members: Mapping[str, int]) -> None:
        """An earlier answer stands."""
        aliases = (MemberAlias(file=self.file, club=self.club, key=key, member_id=pk) for key, pk in members.items())
        MemberAlias.objects.bulk_create(aliases, ignore_conflicts=True)

    def give_cards_to(self, person: str, *, only_the_host: bool) -> None:
        """The cards are not kept for a member without a login, since no later merge may pass them on."""
        login = logins_in(self.club).get(self.members.get(person, 0))
        if login and (login == self.by.player_id or not only_the_host):
            self.holder = person, login

    def finish(self) -> None:
        if self.hand_ids:
            imported.publish(self.hand_ids, logins_in(self.club))

    def _members(self, answered: Mapping[str, str]) -> dict[str, int]:
        names, known = self.findings.names, known_people(self.club)
        proposed = proposed_names(self.club, names, self.findings.together, guesses=False)
        wanted = {person: answered.get(person, name) for person, name in proposed.items()}
        before = set(self.club.members.values_list("pk", flat=True))
        found = dict(zip(wanted, (each.pk for each in members_named(self.club, wanted.values())), strict=True))
        self.note_added("members", sorted(set(found.values()) - before))
        # A nickname is remembered too, because the same person has another id on another device.
        nicknames = {person_named(names[person]): member for person, member in reversed(found.items())}
        own_names = known_people(self.club)
        self.remember({key: member for key, member in nicknames.items() if key not in own_names} | found)
        return {NOBODY: NO_MEMBER} | {person: known.get(person) or found[person] for person in names}
