"""What a file was found to hold, and what only a person can say about it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.history.imported import ImportedRecord
from engine.history.own_cards import OwnCards
from tables.clubs.names import member_key
from tables.models.clubs import MAX_MEMBER_NAME_LENGTH
from tables.models.names import tidy_name, without_invisibles

Question = Literal["year", "day_first"]

NOBODY = ""  # The person in a seat that no member had, such as a bot's.

# Two files of one game differ this much at most in when it began or ended.
SLACK = timedelta(minutes=10)


class Answers(NamedTuple):
    cents: bool = False  # PokerNow's whole numbers are cents.
    day_first: bool | None = None
    year: int | None = None  # Of the first night.


class FoundLine(NamedTuple):
    """A result, in cents. `person` is a key of `Findings.names`."""

    person: str
    net: int
    bought_in: int | None = None
    place: int | None = None
    knockouts: int = 0


class FoundHand(NamedTuple):
    """`people` and `nets` are in the order of the record's players. Without a record, `problem` says why."""

    key: str
    number: int
    started_at: datetime
    ended_at: datetime
    people: tuple[str, ...]
    nets: tuple[int, ...]  # In chips.
    record: ImportedRecord | None
    problem: str = ""
    text: str = ""  # What everybody saw, with seats for names.
    own_cards: OwnCards = ()  # Those of whoever saved the file.


class Sitting(NamedTuple):
    """When and by whom a PokerNow game was played. A log and a ledger have nothing else in common."""

    started_at: datetime
    ended_at: datetime
    people: Collection[str]
    game_id: str = ""  # Only the file's name has it.

    def likeness(self, other: "Sitting") -> float:
        """Returns 0 for another game, and more the better they agree."""
        if self.game_id and other.game_id:
            return 2.0 * (self.game_id == other.game_id)
        if self.started_at > other.ended_at + SLACK or other.started_at > self.ended_at + SLACK:
            return 0
        mine, theirs = set(self.people), set(other.people)
        is_mostly_shared = 3 * len(mine & theirs) >= 2 * min(len(mine), len(theirs))
        return len(mine & theirs) / len(mine | theirs) if is_mostly_shared else 0


@dataclass
class FoundNight:
    when: date | datetime  # A moment is given the club's own date.
    lines: list[FoundLine]
    name: str = ""
    is_tournament: bool = False
    keys: list[str] = field(default_factory=list)  # Any of them, met again, means the same night.
    sitting: Sitting | None = None
    usual_stack: int = 0  # In cents. It shows whether a ledger counts in the same unit as its log.


@dataclass
class Findings:
    kind: str
    names: dict[str, str] = field(default_factory=dict)  # By person.
    together: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    nights: list[FoundNight] = field(default_factory=list)
    hands: list[FoundHand] = field(default_factory=list)
    decimals: int = 2  # Of the hands' chips.
    is_whole: bool = False  # PokerNow wrote whole numbers, which may be cents.
    nets: Counter[str] = field(default_factory=Counter)  # In cents, by id or name as written.
    holders: list[str] = field(default_factory=list)  # Whose the own cards may be.
    is_holder_known: bool = False
    questions: set[Question] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)

    def meet(self, person: str, name: str) -> str:
        """Notes a person's latest name, which is made fit for a member."""
        self.names[person] = _fit_for_member(name) or self.names.get(person, "?")
        return person

    def seat_together(self, people: Collection[str]) -> None:
        """Those who played at the same time are different people, whatever their names."""
        for person in people:
            self.together[person].update(people)
            self.together[person].discard(person)


def digest(*facts: object) -> str:
    return hashlib.sha256("\0".join(map(str, facts)).encode()).hexdigest()[:32]


def person_named(name: str) -> str:
    """A person is known by a digest, so that a deleted member's name is not left behind in what is remembered."""
    return digest("name", member_key(name))


@lru_cache(maxsize=1024)
def person_with_id(pokernow_id: str) -> str:
    return digest("pokernow", pokernow_id)


@lru_cache(maxsize=1024)
def _fit_for_member(name: str) -> str:
    return "".join(filter(str.isprintable, tidy_name(without_invisibles(name))))[:MAX_MEMBER_NAME_LENGTH].strip()
