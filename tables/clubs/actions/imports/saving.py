"""Saving one file, in one transaction: it is wholly in the club or wholly out."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import Malformed
from tables.clubs.actions.imports import exported_clubs, nights
from tables.clubs.actions.imports.file_import import FileImport
from tables.clubs.actions.locking import as_host
from tables.clubs.imports.club_export import ExportFindings
from tables.clubs.imports.findings import Findings
from tables.clubs.problems import storable_gettext as _
from tables.clubs.problems import to_store
from tables.models import ImportFile, Member, NightSource


class Choices(NamedTuple):
    """What the host has said."""

    names: Mapping[str, str] = {}  # The member's name, by person. Anyone who is missing gets the name that is proposed.
    holder: str | None = None  # The person whose own cards the file has, if it does not show that.
    keeps_others_cards: bool = False  # If false, own cards are kept only if they are the host's.
    in_balance: bool = False


def save_file(by: Member, file: ImportFile, findings: Findings, choices: Choices) -> None:
    """Fills in the file's row with what it added. A `PokerError` leaves the club as it was."""
    if "day_first" in findings.questions:
        raise Malformed("unclear_date", _("Its dates, such as 3/4, do not show whether the day or the month is first."))
    if "year" in findings.questions:
        raise Malformed("no_year", _("Its dates have no year."))
    with as_host(by):
        saving = FileImport(by, file, findings, choices.names, choices.in_balance)
        if holder := findings.holders[0] if findings.is_holder_known else choices.holder:
            saving.give_cards_to(holder, only_the_host=not choices.keeps_others_cards)
            if choices.keeps_others_cards and not saving.holder:
                findings.problems.append(_("Its hole cards were left out, because their player has no login here."))
        if isinstance(findings, ExportFindings):
            exported_clubs.save_export(saving, findings)
        elif findings.kind == NightSource.Kind.SPREADSHEET:
            nights.save_spreadsheet(saving)
        else:
            nights.save_pokernow_game(saving)
        saving.finish()
        file.kind, file.problems = findings.kind, to_store(findings.problems)
        file.contents, file.preview, file.is_waiting = None, {}, False
        file.save()


def refuse(file: ImportFile, reason: str) -> None:
    outcome = {"is_refused": True, "problems": to_store([reason]), "nights": 0, "hands": 0, "replayed": 0, "added": {}}
    ImportFile.objects.filter(pk=file.pk).update(contents=None, preview={}, is_waiting=False, kind=file.kind, **outcome)
