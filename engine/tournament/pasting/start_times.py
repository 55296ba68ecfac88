"""Times such as 8:30, which may be when a level starts or how long it lasts."""

import re
from itertools import pairwise

from engine.language import gettext as _
from engine.tournament.pasting.rows import Row, naming, refusal

_HALF = r" ?[ap]\.?m\b\.?"
CLOCK = rf"(?<![\d:.,/])(?:\d\d?(?::[0-5]\d){{1,2}}(?:{_HALF})?|\d\d?(?:\.[0-5]\d)?{_HALF})(?![\d/])"
CLOCK_RANGE = rf"{CLOCK}(?: ?(?:-|to) ?{CLOCK})?"

_LONGEST_GAP = 3 * 60  # Minutes.


def sort_times(rows: list[Row]) -> None:
    """Renames each "time" of the levels and breaks to "start" or "length", and splits `8:00-8:20` in two."""
    for row in rows:
        for name in ("time", "start"):
            ends = re.fullmatch(r"(.+?) ?(?:-|to) ?(.+)", row.values.get(name, ""))
            if ends and _minutes(ends[1]) is not None and _minutes(ends[2]) is not None:
                del row.values[name]
                row.values["start"], row.values["end"] = ends.groups()
    timed = [row for row in rows if "time" in row.values]
    if timed:
        has_lengths = any(row.values.get("length") for row in rows if row.kind == "level")
        name = "start" if has_lengths or _are_start_times([row for row in timed if row.values["time"]]) else "length"
        for row in timed:
            time = row.values.pop("time")
            row.values[name] = row.values.get(name) or time


def _are_start_times(rows: list[Row]) -> bool:
    cells = [row.values["time"] for row in rows]
    if any(re.search(rf"\d{_HALF}", cell) for cell in cells):
        return True
    if not cells:
        return False
    # Translators: Leave the headings Start and Minutes in English.
    question = _("Is “%(cell)s” when the level starts, or how long it lasts? Name its column Start or Minutes.")
    which = refusal(question % {"cell": cells[0]}, rows[0])
    times = [time for cell in cells if (time := _minutes(cell)) is not None]
    if len(times) < len(cells):
        numbers = [int(cell) for cell in cells if cell.isdecimal()]
        if len(numbers) > 2 and all(earlier < later for earlier, later in pairwise(numbers)):
            raise which  # 20, 40, 60 is probably the time played so far.
        return False
    if len(times) > 1 and all(0 < _gap(*pair) <= _LONGEST_GAP for pair in pairwise(times)):
        # 10:00, 12:00 may be rising lengths, and 0:20, 0:40 may be when each level ends.
        if (times[0] and all(time % 60 == 0 for time in times)) or 0 < times[0] < 60:
            raise which
        return True
    # Lengths come in a few sizes, and in whole or half minutes.
    uneven = [time for time, cell in zip(times, cells, strict=True) if time % 60 and time > 180 and cell.count(":") < 2]
    if uneven and (len(set(uneven)) > 1 or uneven[0] % 30 or len(times) == 1):
        raise which
    return False


def time_until_next(row: Row, following: Row | None) -> int | None:
    """How many seconds pass from a row's start to its end, or else to the start of the next row."""
    start, end = row.values.get("start"), row.values.get("end")
    next_start = following.values.get("start") if following else None
    if not start or not (end or next_start):
        return None
    with naming(row):
        begins = _read_time(start)
    with naming(row if end or not following else following):
        gap = _gap(begins, _read_time(end or next_start or ""))
        if not 0 < gap <= _LONGEST_GAP:
            message = _("“%(end)s” does not follow soon after “%(start)s”. Is one of them mistyped?")
            raise refusal(message % {"end": end or next_start, "start": start})
        if end and next_start and _gap(_read_time(end), _read_time(next_start)) > 1:
            message = _("It ends at “%(end)s”, and the next row starts at “%(start)s”. Is a Break row missing?")
            raise refusal(message % {"end": end, "start": next_start})
    return 60 * gap


def _read_time(cell: str) -> int:
    if (minutes := _minutes(cell)) is None:
        raise refusal(_("“%(cell)s” is not a time of day. Write it like 8:30 or 20:30.") % {"cell": cell})
    return minutes


def _minutes(cell: str) -> int | None:
    """Minutes on the clock. AM and PM are ignored, because sheets often give them for only some times."""
    found = re.fullmatch(rf"([01]?\d|2[0-4])(?:[:.h]([0-5]\d)(?::00)?(?:{_HALF})?|{_HALF})", cell)
    return 60 * int(found[1]) + int(found[2] or 0) if found else None


def _gap(earlier: int, later: int) -> int:
    """The clock may pass midnight between the two times or, if it has only twelve hours, one o'clock."""
    return (later - earlier) % (60 * (24 if max(earlier, later) >= 13 * 60 else 12))
