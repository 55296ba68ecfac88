"""A group's own spreadsheet: the nights of all its sheets, each of which is long or wide."""

from collections import Counter

from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports import long_sheet, wide_sheet
from tables.clubs.imports.dates import settle, year_in
from tables.clubs.imports.findings import Answers, Findings, FoundLine, FoundNight, person_named
from tables.clubs.imports.sheet_nights import SheetNight
from tables.clubs.imports.sheets import Sheet
from tables.models import NightSource


def is_spreadsheet(sheet: Sheet) -> bool:
    return long_sheet.find_headings(sheet) is not None or wide_sheet.find_headings(sheet) is not None


def read_spreadsheet(sheets: list[Sheet], answers: Answers) -> Findings:
    findings = Findings(NightSource.Kind.SPREADSHEET)
    written: dict[str, str] = {}  # The first spelling of each person's name.
    for sheet in sheets:
        if not is_spreadsheet(sheet):
            continue
        # A workbook often shows the same nights on two sheets.
        earlier = Counter(_results(night) for night in findings.nights)
        for night in _nights(sheet, answers, findings, written):
            if earlier[_results(night)]:
                earlier[_results(night)] -= 1
            else:
                findings.nights.append(night)
    if not 0 < len(findings.nights) <= limits.MAX_NIGHTS:
        message = _("A spreadsheet needs from 1 to %(most)d nights with results below its headings.")
        raise Malformed("bad_results", message % {"most": limits.MAX_NIGHTS})
    findings.nights.sort(key=lambda night: night.when)
    for night in findings.nights:
        findings.seat_together([line.person for line in night.lines])
        for line in night.lines:
            findings.nets[written[line.person]] += line.net
    return findings


def _nights(sheet: Sheet, answers: Answers, findings: Findings, written: dict[str, str]) -> list[FoundNight]:
    if (top := long_sheet.find_headings(sheet)) is not None:
        nights = long_sheet.nights_in(sheet, top, findings.problems)
    else:
        top = wide_sheet.find_headings(sheet) or 0
        nights = wide_sheet.nights_in(sheet, top, findings.problems)
    if nights and not any(night.date.year for night in nights):
        titles = [sheet.title, *(str(cell) for row in sheet.rows[:top] for cell in row.cells), sheet.rows[top].text(0)]
        if year := next(filter(None, map(year_in, titles)), None):
            answers = answers._replace(year=year)
    days = settle([night.date for night in nights], answers, findings.questions)
    return [
        FoundNight(day.date(), _lines(night, findings, written), night.name, night.is_tournament)
        for night, day in zip(nights, days, strict=True)
    ]


def _lines(night: SheetNight, findings: Findings, written: dict[str, str]) -> list[FoundLine]:
    if len(night.results) > limits.MAX_RESULTS_A_NIGHT:
        message = _("A night has from 1 to %(most)d results.") % {"most": limits.MAX_RESULTS_A_NIGHT}
        raise Malformed("bad_results", message)
    lines = []
    for name, *result in night.results:
        if (person := person_named(name)) not in written:
            written[findings.meet(person, name)] = name
        lines.append(FoundLine(person, *result))  # type: ignore[arg-type]
    return lines


def _results(night: FoundNight) -> tuple[object, ...]:
    return night.when, *sorted(line[:2] for line in night.lines)
