"""Importing files from this machine's disk, for `manage.py import_games`. Nobody is asked anything."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from engine.errors import PokerError
from engine.files import read_bytes
from tables.access.clubs import hosts_club, memberships
from tables.clubs import limits
from tables.clubs.actions.clubs import found_club
from tables.clubs.actions.imports.saving import Choices, refuse, save_file
from tables.clubs.actions.imports.uploads import add_file
from tables.clubs.actions.imports.worker import finish
from tables.clubs.imports.files import is_zip_of_files, read_file, unzipped
from tables.clubs.imports.findings import Answers
from tables.clubs.names import member_key
from tables.clubs.problems import in_words
from tables.models import Import, Member, Player


@dataclass
class Outcome:
    file: str
    kind: str = "unknown"
    nights: int = 0
    hands: int = 0
    replayed: int = 0
    nets: Counter[str] = field(default_factory=Counter)  # In cents.
    problems: list[str] = field(default_factory=list)
    refusals: set[str] = field(default_factory=set)  # Their codes.


def host_of_club(player: Player, name: str) -> Member:
    """Finds the club among those that the player hosts, by its name or its key, or else founds it."""
    for me in memberships(player).order_by("pk"):
        if hosts_club(me) and member_key(name) in (member_key(me.club.name), me.club.key):
            return me
    return found_club(player, name)


def import_paths(by: Member, paths: Iterable[Path], answers: Answers, choices: Choices) -> Iterator[Outcome]:
    """The import is done from the start, so that it can be undone even if the command is killed."""
    batch = by.club.imports.create(by=by, stage=Import.Stage.DONE)
    for path in paths:
        outcome = Outcome(path.name)
        try:
            data = read_bytes(path, limits.MAX_UPLOAD)
            if is_zip_of_files(data):
                outcome.kind = "zip"
                for name, contents in unzipped(data):
                    _import(batch, name, contents, answers, choices, outcome)
            else:
                _import(batch, path.name, data, answers, choices, outcome)
        except PokerError as refusal:
            outcome.problems.append(refusal.message)
            outcome.refusals.add(refusal.code)
        yield outcome
    finish(batch)


def _import(batch: Import, name: str, data: bytes, answers: Answers, choices: Choices, outcome: Outcome) -> None:
    file = add_file(batch, name, None)
    try:
        findings = read_file(name, data, answers)
        file.kind = findings.kind
        save_file(batch.by, file, findings, choices)
        outcome.nets.update(findings.nets)
    except PokerError as refusal:
        refuse(file, refusal.message)
        file.refresh_from_db()
        outcome.refusals.add(refusal.code)
    is_in_zip = outcome.kind == "zip"
    outcome.kind = outcome.kind if is_in_zip else file.kind or outcome.kind
    outcome.nights += file.nights
    outcome.hands += file.hands
    outcome.replayed += file.replayed
    outcome.problems += [f"{name}: {problem}" if is_in_zip else problem for problem in map(in_words, file.problems)]
