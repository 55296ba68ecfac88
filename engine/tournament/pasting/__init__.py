"""Reading a blind structure that was pasted from a spreadsheet, a web page or a message.

The text is split into rows (`rows`), in English (`languages`). Each row is sorted into a level, a break or a remark,
either by the sheet's headings (`headings`) or, if it has none, by what the row itself says (`free_text`). The levels
are then put together (`structure`). Whatever could be read in two ways is refused with a question naming its row.
"""

from collections.abc import Sequence

from engine.tournament.levels import Level
from engine.tournament.pasting import free_text, headings
from engine.tournament.pasting.cells import write_length
from engine.tournament.pasting.payouts import read_payouts
from engine.tournament.pasting.rows import split_rows
from engine.tournament.pasting.structure import Structure, build

__all__ = ["Structure", "read_payouts", "read_structure", "write_structure"]


def read_structure(text: str, usual_seconds: int = 600) -> Structure:
    """`usual_seconds` is the length of every level if the text gives none."""
    rows = split_rows(text)
    return build(headings.read_sheet(rows) or free_text.read_sheet(rows), usual_seconds)


def write_structure(levels: Sequence[Level]) -> str:
    """Rows that a spreadsheet takes, and that `read_structure` reads back."""
    lines = ["Small\tBig\tAnte\tMinutes"]  # English: the editor's script reads these rows.
    for level in levels:
        lines.append(f"{level.small_blind}\t{level.big_blind}\t{level.ante}\t{write_length(level.seconds, unit='')}")
        if level.break_seconds:
            lines.append(f"Break\t\t\t{write_length(level.break_seconds, unit='')}")
    return "\n".join(lines)
