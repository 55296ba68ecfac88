"""Finds the site that the systemd units run, so that a command typed in a shell acts on it and not on a new one."""

import os
import pwd
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder, is_root

# The units in deploy/systemd name the same three.
SETTINGS, DATA, ACCOUNT = Path("/etc/pokersite.env"), Path("/var/lib/pokersite"), "pokersite"


def is_site_named() -> bool:
    return any(os.environ.get(name, "").strip() for name in ("POKERSITE_DATA", "DATABASE_URL"))


def adopt(*, prefers_own_site: bool, needs_callers_files: bool) -> None:
    """Takes on the installed site's settings and account, unless the caller means another site."""
    if not SETTINGS.exists():
        return
    if is_site_named():
        # The installed folder is no use without its settings, which hold its key. A unit has been given them already.
        if Path(os.environ.get("POKERSITE_DATA", "")).resolve() != DATA or not os.access(SETTINGS, os.R_OK):
            return
    elif prefers_own_site and DataFolder.default().has_database():
        return
    try:
        installed = {"POKERSITE_DATA": str(DATA)} | read_settings(SETTINGS.read_text())
    except OSError as error:
        raise SetupError(
            f"Cannot read the installed site's settings in {SETTINGS}: {error.strerror}. "
            "Run this with sudo, or set POKERSITE_DATA to use another site."
        ) from None
    os.environ.update({name: value for name, value in installed.items() if not os.environ.get(name)})
    if is_root():
        _become_owner(Path(os.environ["POKERSITE_DATA"]), may_return=needs_callers_files)


def read_settings(text: str) -> dict[str, str]:
    """Reads NAME=VALUE lines as systemd does: a value may be in quotes, and only a whole line is a comment."""
    lines = re.findall(r"""^[ \t]*(\w+)[ \t]*=[ \t]*(["']?)(.*?)\2[ \t\r]*$""", text.replace("\\\n", ""), re.MULTILINE)
    escapes = {"": r"\\(.)", '"': r'\\(["\\`$])'}
    return {name: re.sub(escapes[quote], r"\1", value) if quote in escapes else value for name, quote, value in lines}


def _become_owner(folder: Path, *, may_return: bool) -> None:
    """Files that root made in the data folder would be closed to the site."""
    try:
        owner = pwd.getpwuid(folder.stat().st_uid) if folder.exists() else pwd.getpwnam(ACCOUNT)
    except KeyError:
        raise SetupError(f"{SETTINGS} exists, but the account that runs the site in {folder} does not.") from None
    if not folder.exists():  # A backup is being restored before the first start.
        folder.mkdir(mode=0o700, parents=True)
        os.chown(folder, owner.pw_uid, owner.pw_gid)
    if owner.pw_uid:
        os.initgroups(owner.pw_name, owner.pw_gid)
        os.setgid(owner.pw_gid)
        # A program that this process starts does not inherit the third id, which is the way back to root.
        os.setresuid(owner.pw_uid, owner.pw_uid, 0 if may_return else owner.pw_uid)
        os.environ.update(HOME=owner.pw_dir, USER=owner.pw_name, XDG_CACHE_HOME="")


@contextmanager
def as_caller() -> Iterator[None]:
    """Opens files with the rights of whoever typed the command, who may name one that the site's account cannot use."""
    current = os.geteuid()
    os.seteuid(os.getresuid()[2] if hasattr(os, "getresuid") else current)
    try:
        yield
    finally:
        os.seteuid(current)
