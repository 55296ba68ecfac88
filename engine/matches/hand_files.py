"""Writing a match's hands."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from engine.errors import Malformed
from engine.history.files import MAX_FILE_BYTES


class HandFiles:
    """Where `hands.phhs` would grow too large for `replay`, the hands go on in `hands-2.phhs`, and so on."""

    def __init__(self, path: str | PathLike[str]) -> None:
        if not isinstance(path, str | PathLike):
            raise Malformed("bad_setting", "phh is the path of a file to write.", field="phh")
        self._path, self._count = Path(path), 1
        self._file = _open(self._path)

    def write(self, hand: str) -> None:
        data = hand.encode()
        if self._file.tell() + len(data) > MAX_FILE_BYTES:
            self.close()
            self._count += 1
            self._file = _open(self._path.with_stem(f"{self._path.stem}-{self._count}"))
        with _reporting(self._path):
            self._file.write(data)

    def close(self) -> None:
        with _reporting(self._path):
            self._file.close()


def _open(path: Path) -> BinaryIO:
    with _reporting(path):
        return path.open("wb")


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Malformed("unwritable_file", f"{path} cannot be written: {error.strerror}.") from None
