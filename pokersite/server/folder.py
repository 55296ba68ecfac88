"""The data folder: everything that one site keeps."""

import hashlib
import os
import re
import secrets
import stat
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from pokersite.server.errors import SetupError

# A socket's whole path must fit in 104 bytes, and goes into URLs and Postgres's options unquoted.
FIT_FOR_SOCKETS = re.compile(r"[\w/.-]{1,75}", re.ASCII)


def is_root() -> bool:
    return os.geteuid() == 0


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def default(cls) -> Self:
        # On macOS, the account that runs Postgres for root has no way into root's home.
        shared = is_root() and sys.platform == "darwin"
        default = platformdirs.site_data_dir if shared else platformdirs.user_data_dir
        return cls(Path(default("pokersite")).resolve())

    @classmethod
    def from_environment(cls) -> Self:
        named = os.environ.get("POKERSITE_DATA")
        folder = cls(Path(named).expanduser().resolve()) if named else cls.default()
        folder.create()
        return folder

    def create(self) -> None:
        try:
            for path in (self.path, self.run, self.logs):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"Cannot keep data in {self.path}: {error.strerror}. Set POKERSITE_DATA to a folder of your own."
            ) from None
        if self.run.stat().st_uid != os.geteuid():
            raise SetupError(f"The site in {self.path} belongs to another user. Run this as that user.")

    def has_database(self) -> bool:
        return self.cluster.exists()

    @property
    def cluster(self) -> Path:
        return self.path / "postgres"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def run(self) -> Path:
        return self.path / "run"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def sockets(self) -> Path:
        if FIT_FOR_SOCKETS.fullmatch(str(self.run)):
            return self.run
        # TMPDIR is not used, because it can be long too, and differs between a service and a shell.
        return Path(f"/tmp/pokersite-{os.geteuid()}-{hashlib.sha256(bytes(self.path)).hexdigest()[:16]}")

    @property
    def postgres_sockets(self) -> Path:
        return self.sockets / "pg"

    @property
    def redis_socket(self) -> Path:
        return self.sockets / "redis.sock"

    def create_sockets_folder(self) -> None:
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        status = self.sockets.lstat()
        if status.st_uid != os.geteuid() or not stat.S_ISDIR(status.st_mode):
            raise SetupError(f"{self.sockets} is not a folder of yours. Remove it, or move the data folder.")

    def lock(self, name: str) -> Path:
        return self.run / f"{name}.lock"

    def secret(self, name: str) -> str:
        """The random text in the named file, made on first use."""
        file = self.path / name
        if not file.exists():
            # A hard link appears complete or not at all. If two processes race, only one creates it.
            with tempfile.NamedTemporaryFile("w", dir=self.path) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(39))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, file)
        if secret := file.read_text().strip():
            return secret
        raise SetupError(f"{file} is empty. Restore it from a backup, or delete it to have a new one made.")
