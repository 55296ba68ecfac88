"""Opens the site in the host's own browser."""

import os
import shutil
import sys
import threading
import webbrowser

_REMOTE_OR_UNATTENDED = ("CI", "PYTEST_CURRENT_TEST", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")


def open_for_person(url: str) -> None:
    """Does nothing unless somebody is at this machine's own terminal and screen."""
    is_at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if not is_at_terminal or any(os.environ.get(name) for name in _REMOTE_OR_UNATTENDED):
        return
    if os.environ.get("WSL_DISTRO_NAME") and (explorer := shutil.which("explorer.exe")):
        opener = webbrowser.BackgroundBrowser(explorer).open  # It hands the address to the browser of Windows.
    elif sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        opener = webbrowser.open
    else:
        return  # Without a screen, Python would start a text browser in the site's terminal.
    threading.Thread(target=opener, args=[url], name="browser", daemon=True).start()  # It can wait for the browser.
