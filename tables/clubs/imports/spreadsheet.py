"""A group's own spreadsheet: the nights of all its sheets, each of which is long or wide."""

from collections import Counter

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports import long_sheet, wide_sheet
from tables.clubs.imports.dates import settle, year_in
from tables.clubs.imports.findings import Answers, Findings, FoundLine, FoundNight, person_named
from tables.clubs.imports.sheet_nights import SheetNight
from tables.clubs.imports.sheets import Sheet
from tables.clubs.problems import storable_gettext as _
from tables.models import NightSource


def is_spreadsheet(sheet: Sheet) -> bool:
    return long_sheet.find_headings(sheet) is not None or wide_sheet.find_headings(sheet) is not None


def read_spreadsheet(sheets: list[Sheet], answers: Answers) -> Findings:
    findings = Findings(NightSource.Kind.SPREADSHEET)
    written: dict[str, str] = {}  # The first spelling of each person's name.
    tabs: list[SheetNight] = []  # Sheets of one night each show the year and the order of day and month only together.
    for sheet in filter(is_spreadsheet, sheets):
        nights, year = _nights(sheet, findings.problems)
        if len(nights) == 1 and not year:
            tabs += nights
        else:
            _add(nights, answers._replace(year=year or answers.year), findings, written)
    count = len(findings.nights)
    _add(tabs, answers, findings, written)
    _drop_standings(findings, findings.nights[count:])
    if not 0 < len(findings.nights) <= limits.MAX_NIGHTS:
        message = _("A spreadsheet needs from 1 to %(most)d nights with results below its headings.")
        raise Malformed("bad_results", message % {"most": limits.MAX_NIGHTS})
    findings.nights.sort(key=lambda night: night.when)
    for night in findings.nights:
        findings.seat_together([line.person for line in night.lines])
        for line in night.lines:
            findings.nets[written[line.person]] += line.net
    return findings


def _nights(sheet: Sheet, problems: list[str]) -> tuple[list[SheetNight], int | None]:
    """Also returns the year in the sheet's title, if its dates have none."""
    if (top := long_sheet.find_headings(sheet)) is not None:
        nights = long_sheet.nights_in(sheet, top, problems)
    else:
        top = wide_sheet.find_headings(sheet) or 0
        nights = wide_sheet.nights_in(sheet, top, problems)
    if any(night.date.year for night in nights):
        return nights, None
    titles = [sheet.title, *(str(cell) for row in sheet.rows[:top] for cell in row.cells), sheet.rows[top].text(0)]
    return nights, next(filter(None, map(year_in, titles)), None)


def _add(nights: list[SheetNight], answers: Answers, findings: Findings, written: dict[str, str]) -> None:
    """A workbook often shows the same nights on two sheets."""
    earlier = Counter(map(_results, findings.nights))
    for night, day in zip(nights, settle([night.date for night in nights], answers, findings.questions), strict=True):
        found = FoundNight(day.date(), _lines(night, findings, written), night.name, night.is_tournament)
        if earlier[_results(found)]:
            earlier[_results(found)] -= 1
        else:
            findings.nights.append(found)


def _drop_standings(findings: Findings, tabs: list[FoundNight]) -> None:
    """A sheet of standings with a date in its title looks like one night, but is the sum of all the others."""
    if len(findings.nights) < 3:
        return
    totals = _nets(findings.nights)
    for tab in tabs:
        if totals and totals == {person: 2 * net for person, net in _nets([tab]).items()}:
            findings.nights.remove(tab)
            message = _("The results of %(date)s were left out, because they are the sum of all the other nights.")
            findings.problems.append(message % {"date": tab.when.isoformat()})
            return


def _nets(nights: list[FoundNight]) -> dict[str, int]:
    nets = Counter[str]()
    for night in nights:
        for line in night.lines:
            nets[line.person] += line.net
    return {person: net for person, net in nets.items() if net}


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
