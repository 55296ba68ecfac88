"""Telling what a file is by its contents, and reading it."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from engine.errors import Malformed
from tables.clubs import limits
from tables.clubs.imports import club_export, pokernow_ledger, pokernow_log
from tables.clubs.imports.findings import Answers, Findings
from tables.clubs.imports.sheets import HEADING_ROWS, Sheet, columns_of, csv_sheet, not_text, workbook_sheets
from tables.clubs.imports.spreadsheet import is_spreadsheet, read_spreadsheet
from tables.clubs.problems import storable_gettext as _

_ZIP = b"PK"
_GAME_ID = re.compile(r"(?:poker_now_log|ledger)_([\w-]{25})(?![\w-])")


def read_file(name: str, data: bytes, answers: Answers) -> Findings:
    """Raises `Malformed`, with a sentence that names the cause. Give a zip of files to `unzipped` instead."""
    if club_export.is_export(data):
        return club_export.read_export(data)
    _require_size(len(data), limits.MAX_IMPORT_FILE)
    if is_zip_of_files(data):
        raise Malformed("bad_file", _("A zip inside a zip is not opened. Unpack it first."))
    if archive := _archive(data):
        _require_size(sum(each.file_size for each in archive.infolist()), limits.MAX_UNPACKED_WORKBOOK)
        if "[Content_Types].xml" not in archive.namelist():
            raise not_text()
        sheets = workbook_sheets(_uncompressed(archive))
    elif data.startswith(_ZIP + b"\3\4"):
        raise _damaged_zip()
    else:
        sheet = csv_sheet(data, lambda top: _pokernow_headings(top) or is_spreadsheet(top))
        sheets = [sheet] if sheet else []
    game_id = match[1] if (match := _GAME_ID.search(name)) else ""
    for sheet in sheets:
        if found := _pokernow_headings(sheet):
            top, columns = found
            if "entry" in columns:
                return pokernow_log.read_log(sheet.rows[top + 1 :], columns, answers, game_id)
            return pokernow_ledger.read_ledger(sheet.rows[top + 1 :], columns, sheet.separator, answers, game_id)
    if any(map(is_spreadsheet, sheets)):
        return read_spreadsheet(sheets, answers)
    if not data.strip():
        raise Malformed("bad_file", _("This file is empty."))
    # Translators: Leave the headings in English, because the file is matched against them.
    message = _(
        "This file has none of the headings that are understood. It needs those of a PokerNow log or ledger, "
        "or Date, Player and Net, or Player and then a date for each night."
    )
    raise Malformed("bad_file", message)


def is_zip_of_files(data: bytes) -> bool:
    """Workbooks are zips too."""
    archive = _archive(data)
    return archive is not None and not {"[Content_Types].xml", "mimetype"} & set(archive.namelist())


def unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yields each file's name and contents. The limits are checked before anything is unpacked."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    entries = sorted((each for each in archive.infolist() if _is_wanted(each)), key=lambda each: each.filename)
    if not 0 < len(entries) <= limits.MAX_IMPORT_FILES:
        message = _("A zip holds from 1 to %(most)d files.") % {"most": limits.MAX_IMPORT_FILES}
        raise Malformed("too_large", message)
    _require_size(sum(each.file_size for each in entries), limits.MAX_UNPACKED_ZIP)
    _require_size(max(each.file_size for each in entries), limits.MAX_UPLOAD)
    for each in entries:
        yield PurePosixPath(each.filename).name, _contents(archive, each)


def _contents(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpacks no more than the size that the entry states, which may be a lie."""
    if entry.flag_bits & 1:
        raise Malformed("bad_file", _("This zip has a password. Unpack it first."))
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Python unpacks others without a limit.
        raise Malformed("bad_file", _("This zip is compressed in an unusual way. Unpack it first."))
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError):
        raise _damaged_zip() from None


def _uncompressed(archive: zipfile.ZipFile) -> bytes:
    """openpyxl would unpack each part of a workbook whole, whatever size it states."""
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
        for name in dict.fromkeys(filter(None, archive.namelist())):
            plain.writestr(zipfile.ZipInfo(name), _contents(archive, archive.getinfo(name)))
    return copy.getvalue()


def _archive(data: bytes) -> zipfile.ZipFile | None:
    try:
        return zipfile.ZipFile(io.BytesIO(data)) if data.startswith(_ZIP) else None
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return None


def _is_wanted(entry: zipfile.ZipInfo) -> bool:
    """Folders on a Mac and on Windows hold hidden files of their own."""
    path = PurePosixPath(entry.filename)
    is_hidden = (
        "__MACOSX" in path.parts or path.name.startswith((".", "~$")) or path.name in ("Thumbs.db", "desktop.ini")
    )
    return bool(path.name) and not entry.is_dir() and not is_hidden


def _pokernow_headings(sheet: Sheet) -> tuple[int, dict[str, int]] | None:
    for place, row in enumerate(sheet.rows[:HEADING_ROWS]):
        columns = columns_of(row)
        for needed, one_of in (pokernow_log.HEADINGS, pokernow_ledger.HEADINGS):
            if needed <= columns.keys() and one_of & columns.keys():
                return place, columns
    return None


def _require_size(size: int, most: int) -> None:
    if size > most:
        message = _("This file is too large. The limit is %(most)d MB, once unpacked.") % {"most": most >> 20}
        raise Malformed("too_large", message)


def _damaged_zip() -> Malformed:
    return Malformed("bad_file", _("This zip or workbook is damaged, or was cut short."))
