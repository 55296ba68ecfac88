"""A club's own export: gzipped JSON, one value a line. The first is the club, and each of the others is some hands."""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, TypeVar

import orjson

from engine import codec
from engine.cards import Cards
from engine.errors import Malformed
from engine.history.imported import ImportedRecord
from tables.clubs import limits
from tables.clubs.imports.findings import NOBODY, Findings, FoundHand, FoundLine, FoundNight, Sitting, person_named
from tables.clubs.problems import storable_gettext as _
from tables.models import NightSource

FORMAT = 1
SUFFIX = ".pokerclub"  # Some browsers unpack a download that ends in .gz.

T = TypeVar("T")

# In these records a member is their place in `ExportedClub.members`, and dates and times are ISO 8601 text.


@dataclass(frozen=True)
class ExportedMember:
    name: str
    status: str
    payment_note: str
    merged_into: int | None
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class ExportedResult:
    member: int
    net: int
    bought_in: int | None
    place: int | None
    knockouts: int


@dataclass(frozen=True)
class ExportedSitting:
    started_at: str
    ended_at: str
    people: tuple[str, ...]
    game_id: str


@dataclass(frozen=True)
class ExportedNight:
    date: str
    name: str
    is_tournament: bool
    in_balance: bool
    results: tuple[ExportedResult, ...]
    keys: tuple[str, ...]
    sitting: ExportedSitting | None


@dataclass(frozen=True)
class ExportedPayment:
    payer: int
    payee: int
    cents: int
    marked_at: str


@dataclass(frozen=True)
class ExportedSeason:
    name: str
    first_date: str
    last_date: str
    counts: str
    formula: str
    best_nights: int | None
    minimum_nights: int
    answers: dict[str, Any]
    ended_on: str | None
    winners: tuple[int, ...]


@dataclass(frozen=True)
class ExportedSetup:
    name: str
    kind: str
    rules: dict[str, Any]
    answers: dict[str, Any]


@dataclass(frozen=True)
class ExportedPlan:
    date: str
    time: str
    name: str
    setup: str | None  # Its name.
    place: str
    limit: int | None


@dataclass(frozen=True)
class ExportedDate:
    original_date: str
    plan: ExportedPlan
    is_skipped: bool


@dataclass(frozen=True)
class ExportedSchedule:
    plan: ExportedPlan
    repeat: str
    last_date: str | None
    dates: tuple[ExportedDate, ...]


@dataclass(frozen=True)
class ExportedClub:
    pokersite_club: int  # The format.
    name: str
    time_zone: str
    members: tuple[ExportedMember, ...]
    nights: tuple[ExportedNight, ...]
    payments: tuple[ExportedPayment, ...]
    seasons: tuple[ExportedSeason, ...]
    setups: tuple[ExportedSetup, ...]
    schedules: tuple[ExportedSchedule, ...]
    hands: int
    exported_by: int


@dataclass(frozen=True)
class ExportedHand:
    key: str
    number: int
    started_at: str
    ended_at: str
    members: tuple[int | None, ...]  # None for a bot.
    nets: tuple[int, ...]
    record: ImportedRecord | None
    problem: str
    text: str
    own_cards: tuple[Cards, ...]  # Of the member who exported the club.


@dataclass(frozen=True)
class ExportedHands:
    night: int  # Its place in `ExportedClub.nights`.
    decimals: int
    hands: tuple[ExportedHand, ...]


@dataclass
class ExportFindings(Findings):
    """The hands are read only as they are saved, because there may be very many."""

    club: ExportedClub = None  # type: ignore[assignment]
    data: bytes = b""

    def person(self, member: int) -> str:
        if not 0 <= member < len(self.club.members):
            raise damaged()
        return person_named(self.club.members[member].name)

    def batches(self) -> Iterator[tuple[int, int, list[FoundHand]]]:
        """Yields a night's place, the decimals of the chips, and some of that night's hands."""
        lines = _lines(self.data)
        next(lines)
        for line in lines:
            batch = _decoded(ExportedHands, line)
            if not 0 <= batch.night < len(self.nights) or not 0 <= batch.decimals <= 2:
                raise damaged()
            yield batch.night, batch.decimals, [self._found(hand) for hand in batch.hands]

    def _found(self, hand: ExportedHand) -> FoundHand:
        players = len(hand.record.opening.players) if hand.record else len(hand.nets)
        if not players == len(hand.members) == len(hand.nets) or len(hand.key) > 32 or not 0 <= hand.number < 2**31:
            raise damaged()
        if any(abs(net) > limits.MAX_CENTS for net in hand.nets):
            raise damaged()
        times, people = (
            (moment_of(hand.started_at), moment_of(hand.ended_at)),
            tuple(NOBODY if place is None else self.person(place) for place in hand.members),
        )
        return FoundHand(
            hand.key, hand.number, *times, people, hand.nets, hand.record, hand.problem[:32], hand.text, hand.own_cards
        )


def is_export(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def read_export(data: bytes) -> ExportFindings:
    first = next(_lines(data), None)
    if not isinstance(first, dict) or "pokersite_club" not in first:
        raise Malformed("bad_file", _("This packed file is not a club's export. Unpack it first."))
    if first["pokersite_club"] != FORMAT:
        raise Malformed("unknown_format", _("This export is from a later release. Upgrade this site first."))
    club = _decoded(ExportedClub, first)
    if len(club.members) > limits.MAX_MEMBERS or len(club.nights) > limits.MAX_NIGHTS:
        raise damaged()
    findings = ExportFindings(NightSource.Kind.EXPORT, club=club, data=data)
    for member in club.members:
        findings.meet(person_named(member.name), member.name)
    findings.holders, findings.is_holder_known = [findings.person(club.exported_by)], True
    for night in club.nights:
        lines = [FoundLine(findings.person(r.member), r.net, r.bought_in, r.place, r.knockouts) for r in night.results]
        if not all(0 <= count < 2**31 for line in lines for count in (line.place or 0, line.knockouts)):
            raise damaged()
        for line in lines:
            findings.nets[findings.names[line.person]] += line.net
        when = night.sitting
        sitting = (
            Sitting(moment_of(when.started_at), moment_of(when.ended_at), when.people, when.game_id) if when else None
        )
        found = FoundNight(date_of(night.date), lines, night.name, night.is_tournament, list(night.keys), sitting)
        findings.nights.append(found)
    return findings


def moment_of(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise damaged() from None
    if not limits.FIRST_DATE <= moment.date() <= limits.LAST_DATE:
        raise damaged()
    return moment.replace(tzinfo=moment.tzinfo or UTC)


def date_of(text: str) -> date:
    return moment_of(text).date()


def damaged() -> Malformed:
    return Malformed("bad_file", _("This export is damaged, or was cut short. Download it again."))


def _decoded(kind: type[T], value: object) -> T:
    try:
        return codec.decode(kind, value)
    except Malformed:
        raise damaged() from None


def _lines(data: bytes) -> Iterator[object]:
    size = 0
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while line := file.readline(limits.MAX_EXPORT_LINE):
                # Postgres cannot store the character that this stands for.
                if (size := size + len(line)) > limits.MAX_UNPACKED_EXPORT or b"\\u0000" in line.replace(b"\\\\", b""):
                    raise damaged()
                yield orjson.loads(line)
    except orjson.JSONDecodeError:
        if size > len(line):
            raise damaged() from None
    except (OSError, EOFError, zlib.error):
        raise damaged() from None
