"""Clocks that can be set, one for each of the site's processes. The machine's own clock is never touched."""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from time import time
from typing import Self
from unittest.mock import patch


class Clocks:
    def __init__(self, library: Path, roles: Iterable[str]) -> None:
        self.library = library
        self.files = {role: library.with_name(f"{role}.clock") for role in roles}
        self.shift = 0  # The seconds by which the right time is ahead of the machine's.
        for file in self.files.values():
            file.write_bytes(bytes(8))

    @classmethod
    def build(cls, folder: Path, roles: Iterable[str]) -> Self | None:
        """Needs Linux and a C compiler."""
        source, library = Path(__file__).with_name("shifted_clock.c"), folder / "shifted_clock.so"
        with suppress(OSError, subprocess.CalledProcessError):
            if sys.platform == "linux":
                subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
                return cls(library, roles)
        return None

    def environment_of(self, role: str) -> dict[str, str]:
        return {"LD_PRELOAD": str(self.library), "CLOCK_SHIFT": str(self.files[role])}

    def move_on(self, seconds: float) -> None:
        self.shift += round(seconds)
        self.put_right()

    def put_right(self) -> None:
        self.put_wrong(self.files, 0)

    def put_wrong(self, roles: Iterable[str], seconds: float) -> None:
        for role in roles:
            with self.files[role].open("r+b") as file:
                file.write((self.shift + round(seconds)).to_bytes(8, sys.byteorder, signed=True))

    @contextmanager
    def followed_here(self) -> Iterator[None]:
        """This process opens games too, so it needs the site's time."""
        with (
            patch("tables.shared.clock.now", lambda: int((time() + self.shift) * 1000)),
            patch("django.utils.timezone.now", lambda: datetime.fromtimestamp(time() + self.shift, UTC)),
        ):
            yield
