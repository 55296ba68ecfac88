"""What a host is shown of their files before anything is saved, and what they are asked."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple, TypedDict

from tables.clubs.imports.club_export import ExportFindings
from tables.clubs.imports.findings import Findings, Question, Sitting
from tables.clubs.problems import StoredProblem, to_store
from tables.clubs.queries.imports import proposed_names, sources_in
from tables.models import Club, Import, ImportFile, NightSource


class Preview(TypedDict):
    """It holds no card."""

    first_date: str
    last_date: str
    nights: int
    hands: int
    known_hands: int
    is_known: bool
    is_tournament: bool
    names: dict[str, str]
    together: dict[str, list[str]]
    questions: list[Question]
    usual_stack: int | None  # In cents, if PokerNow wrote whole numbers.
    sitting: tuple[str, str, list[str], str] | None
    holders: list[str]
    is_holder_known: bool
    problems: list[StoredProblem]


class Review(NamedTuple):
    files: list[ImportFile]
    names: dict[str, str]  # As the files have them, by person.
    proposed: dict[str, str]  # For each person whom the club does not know.
    usual_stack: int | None  # Set if the host must say whether whole numbers are cents.


def preview_of(club: Club, findings: Findings) -> Preview:
    days = [club.date_at(n.when) if isinstance(n.when, datetime) else n.when for n in findings.nights] or [date.min]
    game = findings.nights[0] if findings.kind in (NightSource.Kind.LOG, NightSource.Kind.LEDGER) else None
    known_hands = club.imported_hands.filter(key__in=[hand.key for hand in findings.hands]).count()
    is_known_ledger = bool(game and game.keys and sources_in(club).filter(keys__contains=game.keys[:1]).exists())
    when = game.sitting if game else None
    return {
        "first_date": min(days).isoformat(),
        "last_date": max(days).isoformat(),
        "nights": len(findings.nights),
        "hands": findings.club.hands if isinstance(findings, ExportFindings) else len(findings.hands),
        "known_hands": known_hands,
        "is_known": is_known_ledger or 0 < known_hands == len(findings.hands),
        "is_tournament": bool(game and game.is_tournament),
        "names": findings.names,
        "together": {person: sorted(others) for person, others in findings.together.items()},
        "questions": sorted(findings.questions),
        "usual_stack": game.usual_stack if game and findings.is_whole else None,
        "sitting": when and (when.started_at.isoformat(), when.ended_at.isoformat(), [*when.people], when.game_id),
        "holders": findings.holders,
        "is_holder_known": findings.is_holder_known,
        "problems": to_store(findings.problems[:3]),
    }


def review_of(batch: Import) -> Review:
    files = list(batch.files.defer("contents").order_by("-is_refused", "preview__first_date", "pk"))
    previews: list[Preview] = [file.preview for file in files if not file.is_refused]
    names, together, exported = dict[str, str](), defaultdict(set), set()
    for file in files:
        names |= file.preview.get("names", {})
        for person, others in file.preview.get("together", {}).items():
            together[person].update(others)
        if file.kind == NightSource.Kind.EXPORT:  # Its members are different people, however alike their names.
            exported |= file.preview.get("names", {}).keys()
    together |= dict.fromkeys(exported, exported)
    proposed = proposed_names(batch.club, names, together, guesses=True)
    return Review(files, names, proposed, _unclear_stack(previews))


def _unclear_stack(previews: Sequence[Preview]) -> int | None:
    """A ledger in whole numbers is not unclear if its game's log has decimals."""
    games = [(each, _sitting(each["sitting"])) for each in previews if each["sitting"] and not each["is_tournament"]]
    clear = [sitting for each, sitting in games if each["usual_stack"] is None and each["hands"]]
    for each, sitting in games:
        if each["usual_stack"] is not None and not each["is_known"] and not any(map(sitting.likeness, clear)):
            return each["usual_stack"]
    return None


def _sitting(stored: tuple[str, str, list[str], str]) -> Sitting:
    started_at, ended_at, people, game_id = stored
    return Sitting(datetime.fromisoformat(started_at), datetime.fromisoformat(ended_at), people, game_id)
