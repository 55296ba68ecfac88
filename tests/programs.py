"""Node, Chromium and Caddy, found or fetched as the servers are. `python -m tests.programs` prints Node's folder."""

import platform
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from pokersite.server import programs
from pokersite.server.errors import SetupError

OLDEST_NODE = (20, 19)  # ESLint's limit.
NODE = programs.Package("Node.js 20.19 or later", ("nodejs=22",), apt="nodejs npm", brew="node", dnf="nodejs npm")
CADDY = programs.Package("Caddy", ("caddy",), apt="caddy", brew="caddy", dnf="caddy")
# The whole browser draws its toolbar for every visitor, at ten times the cost of the page.
SHELL = "chromium-headless-shell"
CHROMIUM = programs.Package("Chromium", (), apt=SHELL, brew="--cask chromium", dnf="chromium")
# Nothing but loopback, and nothing outside the test's folder.
CONFINED_CADDY = "{\n\tadmin off\n\tskip_install_trust\n\tauto_https disable_redirects\n\tdefault_bind 127.0.0.1\n"


def find_node():
    for folder in programs.search_path():
        with suppress(OSError, subprocess.CalledProcessError):
            version = subprocess.check_output([folder / "node", "--version"], text=True)
            if tuple(map(int, version[1:].split(".")[:2])) >= OLDEST_NODE and (folder / "npm").exists():
                return folder
    return None


def find_chromium(playwright):
    own = Path(playwright.chromium.executable_path)
    found = programs.which(SHELL) or programs.which("chromium", "chromium-browser", "google-chrome")
    return found or (own if own.exists() else None)


def chromium_flags(host_rules):
    """Keeps the browser off the network. The rules lead the tests' own host names to loopback."""
    return [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        f"--host-resolver-rules={host_rules}",
        "--in-process-gpu",
        "--no-first-run",
        "--no-proxy-server",
        "--renderer-process-limit=1",  # Each context still has its own, but no spare one is started beside it.
    ]


def obtain_caddy():
    return programs.obtain(CADDY, lambda: programs.which("caddy"))


def is_debian():
    try:
        return platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False


def obtain_chromium(playwright):
    """conda-forge has none, Ubuntu's is a snap and Homebrew's is unsigned: outside Debian, Playwright's is better."""
    if is_debian() and not programs.which(SHELL):
        programs.from_system(CHROMIUM)
    if find_chromium(playwright):
        return
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if subprocess.call(install, stdout=sys.stderr):
        raise programs.missing(CHROMIUM)


if __name__ == "__main__":
    try:
        with sync_playwright() as playwright:
            obtain_chromium(playwright)
        obtain_caddy()
        print(programs.obtain(NODE, find_node))
    except SetupError as error:
        sys.exit(str(error))
