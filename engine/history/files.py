"""Opening PHH files."""

import re
import tomllib
from decimal import Decimal, InvalidOperation
from pathlib import Path

from engine.errors import Malformed
from engine.files import decode, read_bytes
from engine.history.phh import Fields

MAX_FILE_BYTES = 64 * 1024 * 1024


def read_file(path: Path) -> list[tuple[str, Fields]]:
    """Each hand's label and fields. The content, not the suffix, shows whether the file holds one hand or many."""
    document = _parse(path, read_bytes(path, MAX_FILE_BYTES, "Split it."))
    if not document:
        raise Malformed("unreadable_file", f"{path} holds no hand.")
    tables = {key: value for key, value in document.items() if isinstance(value, dict) and not key.startswith("_")}
    if "actions" in document or not tables:
        return [(path.name, document)]
    return [(f"{path.name} [{key}]", fields) for key, fields in tables.items()]


def _parse(path: Path, data: bytes) -> Fields:
    try:
        return tomllib.loads(re.sub("\r\n?", "\n", decode(data)), parse_float=Decimal)
    except InvalidOperation:
        reason = "a number is out of range"
    except RecursionError:
        reason = "it is nested too deeply"
    except ValueError as error:
        reason = str(error)
    raise Malformed("unreadable_file", f"{path} is not a PHH file: {reason}.")
