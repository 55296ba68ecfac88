"""Gets a program that the machine lacks: from conda-forge, else from apt or Homebrew."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from pokersite.server.errors import SetupError
from pokersite.server.folder import is_root
from pokersite.server.locks import locked

COMPLETE = ".complete"


@dataclass(frozen=True)
class Package:
    """A program's names in each source. conda-forge's are tried in order."""

    title: str
    conda: tuple[str, ...]
    apt: str
    brew: str
    dnf: str


def say(message: str) -> None:
    """Progress goes to stderr: a command's stdout may be JSON."""
    with suppress(OSError):  # It may be a file on a full disk, which must not stop the site.
        print(message, file=sys.stderr, flush=True)


def in_plain_locale() -> dict[str, str]:
    """The environment for another program. If the user's locale is not installed, Redis exits and others complain."""
    return os.environ | {"LC_ALL": "C"}


def cache() -> Path:
    """The folder of fetched programs. For root it is outside /root, so that Postgres's account can read it."""
    if is_root():
        return Path("/Library/Caches" if sys.platform == "darwin" else "/var/cache") / "pokersite"
    return platformdirs.user_cache_path("pokersite")


def search_path() -> list[Path]:
    """Where programs may be: the machine's own before those fetched earlier."""
    on_path = [Path(folder).absolute() for folder in os.get_exec_path()]
    return on_path + [marker.parent / "bin" for marker in sorted(cache().glob(f"*/{COMPLETE}"))]


def which(*names: str) -> Path | None:
    found = (shutil.which(name, path=folder) for folder in search_path() for name in names)
    return next((Path(program) for program in found if program), None)


def obtain(package: Package, find: Callable[[], Path | None]) -> Path:
    """Returns the result of `find`. If that finds nothing, the package is installed first."""
    if found := find():
        return found
    for install in (from_conda, from_system):
        if install(package) and (found := find()):
            return found
    raise missing(package)


def missing(package: Package) -> SetupError:
    command = " && ".join(shlex.join(step) for step in system_steps(package))
    if not command and sys.platform == "darwin":
        command = f"brew install {package.brew}  # Homebrew is at https://brew.sh"
    command = command or f"sudo dnf install {package.dnf}  # or the like for your system"
    return SetupError(f"{package.title} is missing. Install it, then try again:\n    {command}")


def from_conda(package: Package) -> bool:
    # conda and mamba are often shell functions, which name their programs in these variables.
    names = ["micromamba", "mamba", "conda", os.environ.get("MAMBA_EXE", ""), os.environ.get("CONDA_EXE", "")]
    conda = next(filter(None, map(shutil.which, names)), None)
    if not conda or not package.conda:
        return False
    try:
        cache().mkdir(parents=True, exist_ok=True)
        cache().chmod(0o755)
    except OSError as error:
        say(f"Cannot keep programs in {cache()}: {error.strerror}.")
        return False
    with locked(cache() / "install.lock"):
        return any(_create(conda, package.title, spec) for spec in package.conda)


def _create(conda: str, title: str, spec: str) -> bool:
    prefix = cache() / spec.replace(">", "").replace("=", "-")
    if (prefix / COMPLETE).exists():
        return True
    say(f"Fetching {title} from conda-forge into {prefix} (once only)…")
    shutil.rmtree(prefix, ignore_errors=True)
    command = [conda, "create", "--yes", "--quiet", "--prefix", str(prefix), "--override-channels", "-c", "conda-forge"]
    if not _succeeds([*command, spec]):
        return False
    (prefix / COMPLETE).touch()
    return True


def system_steps(package: Package) -> list[list[str]]:
    sudo = [] if is_root() else ["sudo"]
    if shutil.which("apt-get"):
        install = ["apt-get", "install", "-y", "--no-install-recommends", *package.apt.split()]
        return [[*sudo, "apt-get", "update"], [*sudo, *install]]
    if shutil.which("brew"):
        # Homebrew refuses root.
        owner = ["sudo", "-u", os.environ["SUDO_USER"]] if is_root() and "SUDO_USER" in os.environ else []
        return [[*owner, "brew", "install", *package.brew.split()]]
    return []


def from_system(package: Package) -> bool:
    """Asks first on a terminal. Without one, goes ahead only where no password is needed."""
    steps = system_steps(package)
    if not steps:
        return False
    if sys.stdin and sys.stdin.isatty():
        say(f"{package.title} is missing. Install it with `{shlex.join(steps[-1])}`? [Y/n]")
        if sys.stdin.readline().lower().replace(" ", "") not in {"\n", "y\n", "yes\n"}:
            return False
    elif steps[0][0] == "sudo":
        return False
    say(f"Installing {package.title}…")
    # One broken repository fails `apt-get update`, yet the install may work.
    return [_succeeds(step) for step in steps][-1]


def _succeeds(command: list[str]) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        return not subprocess.call(command, stdin=subprocess.DEVNULL, stdout=2, env=environment, umask=0o022)
    except OSError as error:
        say(f"Cannot run {command[0]}: {error.strerror}.")
        return False
