"""A PokerNow ledger, which has a row for each time that a player sat down."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations
from statistics import median_low
from typing import NamedTuple

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports.amounts import Amounts, is_absent
from tables.clubs.imports.dates import settle, written_date
from tables.clubs.imports.findings import (
    Answers,
    Findings,
    FoundLine,
    FoundNight,
    Sitting,
    digest,
    person_named,
    person_with_id,
)
from tables.clubs.imports.headings import is_sum
from tables.clubs.imports.sheet_nights import name_in
from tables.clubs.imports.sheets import Row, heading
from tables.clubs.problems import storable_gettext as _
from tables.models import NightSource

HEADINGS = {"playernickname"}, {"net", "buyin"}

_AMOUNTS = ("buyin", "buyout", "stack", "net")
_TIMES = ("sessionstartat", "sessionendat")
# With a time left blank, the game may have begun this much earlier, or gone on this much longer.
_UNKNOWN_TIME = timedelta(hours=2)


class _Stay(NamedTuple):
    person: str
    bought_in: int
    net: int
    start: datetime | None
    end: datetime | None


def read_ledger(rows: list[Row], columns: dict[str, int], separator: str, answers: Answers, game_id: str) -> Findings:
    findings = Findings(NightSource.Kind.LEDGER)
    rows = [row for row in rows if _is_stay(row, columns)]
    if not 0 < len(rows) <= limits.MAX_RESULTS_A_NIGHT:
        message = _("A PokerNow ledger has from 1 to %(most)d rows below its headings.")
        raise Malformed("bad_results", message % {"most": limits.MAX_RESULTS_A_NIGHT})
    amounts = Amounts((row.cell(columns.get(name)) for row in rows for name in _AMOUNTS), separator)
    cents = [[amounts.cents(row.cell(columns.get(name)), row.number) for name in _AMOUNTS] for row in rows]
    if cents[-1][-1] is None and cents[0][-1] is not None:
        message = _("Row %(row)d has no net, so the file may have been cut short.") % {"row": rows[-1].number}
        raise Malformed("bad_amount", message)
    findings.is_whole = not any(amount % 100 for each in cents for amount in each if amount)
    unit = 100 if findings.is_whole and answers.cents else 1

    stays = []
    times = _times(rows, columns, answers, findings)
    # A player's latest name is kept, so the stays are read in the order of time.
    for row, (buy_in, buy_out, stack, net), (start, end) in sorted(
        zip(rows, cents, times, strict=True), key=lambda each: (str(each[2][0] or ""), each[0].cells[:2].__repr__())
    ):
        name, id = name_in(row, columns["playernickname"]), name_in(row, columns.get("playerid"))
        is_lost = not id or id.startswith("#")  # A spreadsheet takes an id that starts with "-" for a formula.
        person = findings.meet(person_named(name) if is_lost else person_with_id(id), name or id)
        net = (buy_out or 0) + (stack or 0) - (buy_in or 0) if net is None else net
        findings.nets[name if is_lost else id] += net // unit
        stays.append(_Stay(person, (buy_in or 0) // unit, net // unit, start, end))
    for one, other in combinations(stays, 2):
        if one.start and one.end and other.start and other.end and one.start < other.end and other.start < one.end:
            findings.seat_together({one.person, other.person})
    findings.nights.append(_night(stays, game_id, unit))
    return findings


def _is_stay(row: Row, columns: dict[str, int]) -> bool:
    """A row of totals, a note or a repeated heading has neither an id nor a time."""
    has_time = any(character.isdigit() for name in _TIMES for character in row.text(columns.get(name)))
    id = row.text(columns.get("playerid"))
    return has_time or not (id.lower() in ("", "player_id") or is_sum(heading(id)))


def _times(
    rows: list[Row], columns: dict[str, int], answers: Answers, findings: Findings
) -> list[tuple[datetime | None, datetime | None]]:
    cells = [(row.number, row.cell(columns.get(name))) for row in rows for name in _TIMES]
    written = [written_date(cell) for _number, cell in cells]
    for (number, cell), each in zip(cells, written, strict=True):
        if not each and not is_absent(cell):
            message = _("In row %(row)d, “%(cell)s” is not a date.") % {"row": number, "cell": str(cell)[:30]}
            raise Malformed("bad_date", message)
    if not any(written):
        raise Malformed("bad_date", _("This ledger has no times, so the date of its night is not known."))
    settled = iter(settle([each for each in written if each], answers, findings.questions))
    moments = [next(settled) if each else None for each in written]
    return list(zip(moments[::2], moments[1::2], strict=True))


def _night(stays: list[_Stay], game_id: str, unit: int) -> FoundNight:
    nets, bought_in = Counter[str](), Counter[str]()
    for stay in stays:
        nets[stay.person] += stay.net
        bought_in[stay.person] += stay.bought_in
    moments = [moment for stay in stays for moment in (stay.start, stay.end) if moment]
    first = min(moments) - _UNKNOWN_TIME * any(stay.start is None for stay in stays)
    last = max(moments) + _UNKNOWN_TIME * any(stay.end is None for stay in stays)
    # A ledger that is downloaded again later has the same stays, and may have more. The first key is of its results.
    starts = {digest("stay", stay.person, f"{stay.start:%Y-%m-%d %H:%M}") for stay in stays if stay.start}
    amounts = sorted((stay.person, stay.net * unit, stay.bought_in * unit) for stay in stays)
    results = digest("ledger", min(moments).astimezone(UTC).date(), amounts)
    return FoundNight(
        when=min(moments),
        lines=[FoundLine(person, net, max(bought_in[person], 0)) for person, net in nets.items()],
        keys=[results, *sorted(starts)],
        sitting=Sitting(first, last, set(nets), game_id),
        usual_stack=median_low(stay.bought_in for stay in stays),
    )
