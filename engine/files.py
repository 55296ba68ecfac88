"""Reading text files, however they were saved."""

import codecs
import sys
from pathlib import Path

from engine.errors import Malformed

STANDARD_INPUT = Path("-")


def read_bytes(path: Path, most: int, advice: str = "") -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(most + 1)
        else:
            with path.open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise Malformed("unreadable_file", f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > most:
        raise Malformed("file_too_large", f"{path} is larger than {most >> 20} MB. {advice}".strip())
    return data


def decode(data: bytes) -> str:
    """Text copied from a web page has no-break spaces, which neither TOML nor JSON counts as spaces."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252")
    return text.replace("\N{NO-BREAK SPACE}", " ")
