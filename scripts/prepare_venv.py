"""Make .venv hold the given requirements file. Uses only the standard library, and does nothing the second time."""

import fcntl
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def succeeds(*command: str | Path) -> bool:
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def is_usable() -> bool:
    """A system upgrade can take the environment's Python away, or swap it for a version that has no packages here."""
    has_pip = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    return PYTHON.exists() and succeeds(PYTHON, "-c", has_pip)


def obtain_venv_module() -> None:
    """Debian and Ubuntu ship the venv module in a separate package."""
    if importlib.util.find_spec("ensurepip") or not shutil.which("apt-get"):
        return
    sudo = ["sudo"] if os.geteuid() else []
    update = [*sudo, "apt-get", "update"]
    install = [*sudo, "apt-get", "install", "-y", f"python3.{sys.version_info.minor}-venv"]
    agreed = not sudo
    if sys.stdin.isatty():
        answer = input(f"Python's venv module is missing. Install it with `{shlex.join(install)}`? [Y/n] ")
        agreed = answer.strip().lower() in {"", "y", "yes"}
    if not (agreed and succeeds(*update) and succeeds(*install)):
        sys.exit(f"Python's venv module is missing. Install it, then try again:\n    {shlex.join(install)}")


def prepare(requirements: Path) -> None:
    if not is_usable():
        obtain_venv_module()
        if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit(f"Cannot make a virtual environment in {VENV}.")
    installed = VENV / f"installed-{requirements.name}"
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print(f"Installing {requirements.name} into {VENV}. This takes a minute, once.", file=sys.stderr)
    options = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    if not succeeds(PYTHON, "-m", "pip", "install", *options, "-r", requirements):
        sys.exit(f"pip could not install {requirements.name}: see above. Running this again carries on from there.")
    # Compiling is half of pip's time, and pip uses one core for it. A file that fails here would fail there too.
    succeeds(PYTHON, "-W", "ignore", "-m", "compileall", "-qq", "-j0", VENV / "lib")
    shutil.copyfile(requirements, installed)


if __name__ == "__main__":
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two sites may start from one checkout at once.
        try:
            prepare(ROOT / sys.argv[1])
        except (KeyboardInterrupt, EOFError):
            sys.exit(130)
