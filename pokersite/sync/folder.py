"""The folder that a tracker watches, and the record of which hands have been put in it.

A tracker may move a file away once it has read it, so the files cannot be the record. Each is written under a hidden
name, then recorded, then renamed, and never touched again. After a crash, a hidden file is renamed if it was recorded
and deleted if it was not.
"""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pokersite.server.errors import SetupError
from pokersite.server.locks import try_lock
from pokersite.sync.site import Hand

RECORD, LOCK = ".pokersite-sync", ".pokersite-sync.lock"

_TABLES = """
    CREATE TABLE IF NOT EXISTS owner (id TEXT, name TEXT);
    CREATE TABLE IF NOT EXISTS hands (id INTEGER, started_at TEXT, file INTEGER, PRIMARY KEY (id, started_at));
    CREATE INDEX IF NOT EXISTS by_file ON hands (file);
"""


class Folder:
    def __init__(self, path: Path, record: sqlite3.Connection) -> None:
        self.path, self._record = path, record
        record.executescript(_TABLES)
        self._files: int = record.execute("SELECT coalesce(max(file), 0) FROM hands").fetchone()[0]
        if not self._files and any(path.glob("pokersite-[0-9]*.txt")):
            raise SetupError(f"{path} has synced hands, but not the file {RECORD} that lists them. Use a new folder.")
        self._hidden(self._files + 1).unlink(missing_ok=True)
        if self._hidden(self._files).exists():
            self._reveal(self._files)

    def claim_for(self, player_id: str, name: str) -> None:
        """Two players' views of one hand would reach the tracker as the same hand twice."""
        owner = self._record.execute("SELECT id, name FROM owner").fetchone()
        if owner is None:
            with self._record:
                self._record.execute("INSERT INTO owner VALUES (?, ?)", (player_id, name))
        elif owner[0] != player_id:
            raise SetupError(
                f"{self.path} holds the hands of {owner[1]}, and this token is {name}'s. Use a new folder."
            )

    def lacks(self, hand: Hand) -> bool:
        return not self._record.execute("SELECT 1 FROM hands WHERE id = ? AND started_at = ?", hand).fetchone()

    def add(self, hands: Sequence[Hand], text: str) -> None:
        """Records the hands as done. With no text, no file is made for them."""
        number = self._files + 1
        if text:
            with self._hidden(number).open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
        with self._record:
            self._record.executemany("INSERT INTO hands VALUES (?, ?, ?)", [(*hand, number) for hand in hands])
        self._files = number
        if text:
            self._reveal(number)

    def _hidden(self, number: int) -> Path:
        return self.path / f".pokersite-{number:07}.part"

    def _reveal(self, number: int) -> None:
        self._hidden(number).rename(self.path / f"pokersite-{number:07}.txt")


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    try:
        if path.exists() and not path.is_dir():
            raise SetupError(f"{path} is a file. FOLDER must be a folder.")
        path.mkdir(parents=True, exist_ok=True)
        with (path / LOCK).open("a+") as lock:
            if not try_lock(lock):
                raise SetupError(f"Another `pokersite sync` is already writing to {path}.")
            with closing(sqlite3.connect(path / RECORD)) as record:
                yield Folder(path, record)
    except OSError as error:
        raise SetupError(f"Cannot write to {path}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise SetupError(f"Cannot use {path / RECORD}, the list of synced hands: {error}.") from None
