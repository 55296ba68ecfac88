"""Postgres refuses to run as root, so root runs it under an unprivileged account."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pokersite.server.errors import SetupError
from pokersite.server.folder import is_root

OPEN_FILES = Path("/proc/self/fd")


def _account() -> pwd.struct_passwd:
    for name in ("postgres", "_postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise SetupError("Postgres cannot run as root, and this machine has no account `postgres` or `nobody`.")


def unprivileged() -> dict[str, Any]:
    """Options for `subprocess`. The environment is minimal, so that PGPORT and its like cannot affect the server."""
    options: dict[str, Any] = {"env": {"LC_ALL": "C", "PATH": os.defpath, "TZ": "UTC"}}
    if library_path := os.environ.get("LD_LIBRARY_PATH"):
        options["env"]["LD_LIBRARY_PATH"] = library_path
    if is_root():
        options |= {"user": _account().pw_uid, "group": _account().pw_gid, "extra_groups": []}
    return options


def give_to_account(folder: Path) -> None:
    """Make the folder private to the account. A copied or restored one may have other owners and modes."""
    folder.mkdir(exist_ok=True)
    folder.chmod(0o700)
    if is_root() and folder.stat().st_uid != (account := _account()).pw_uid:
        for path in [*folder.rglob("*"), folder]:
            os.lchown(path, account.pw_uid, account.pw_gid)


@contextmanager
def reachable_path(folder: Path) -> Iterator[tuple[Path, list[int]]]:
    """A path by which the account reaches its folder, and the descriptors that a child needs for that.

    The parent folders, such as /root, may be closed to the account, and the site must not change their permissions.
    Linux does not check them for a path that starts from an inherited descriptor.
    """
    give_to_account(folder)
    if not is_root():
        yield folder, []
    elif OPEN_FILES.is_dir():
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield OPEN_FILES / str(descriptor), [descriptor]
        finally:
            os.close(descriptor)
    else:
        yield folder, []


def allow_traversal(own_folders: list[Path]) -> None:
    """Without /proc, as on macOS, the account must walk the real path. Only the site's own folders are opened to it."""
    if not is_root() or OPEN_FILES.is_dir():
        return
    for folder in own_folders:
        folder.chmod(folder.stat().st_mode | 0o001)
    for above in {parent for folder in own_folders for parent in folder.parents}:
        if not above.stat().st_mode & 0o001:
            raise SetupError(
                f"Postgres cannot run as root, and no other account may enter {above}. "
                "Start the site as an ordinary user, or set POKERSITE_DATA to a folder outside it."
            )
