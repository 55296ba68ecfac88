"""What a host who is not an engineer meets."""

import subprocess
import sys
import zipfile
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from pokersite.server import browser, daily_backups
from pokersite.server.errors import SetupError
from tables.accounts.actions.players import create_guest
from tables.management.commands import serve
from tables.shared import disk
from tests.stack import ROOT

URL = "http://127.0.0.1:8000/"
ON_WINDOWS = """
import platform, runpy, sys
platform.system = lambda: "Windows"
sys.modules.update(fcntl=None, pwd=None, celery=None)
runpy.run_path("manage.py", run_name="__main__")
"""


def test_on_windows_every_way_of_starting_explains_wsl(tmp_path):
    (tmp_path / "uname").write_text("#!/bin/sh\necho MINGW64_NT-10.0\n")
    (tmp_path / "uname").chmod(0o755)
    batch = (ROOT / "scripts/start.cmd").read_text().splitlines()
    advice = " ".join(line.removeprefix("echo ") for line in batch if line.startswith("echo "))
    assert "wsl --install" in advice
    for command in ([sys.executable, "-c", ON_WINDOWS], [ROOT / "scripts/start"]):
        refused = subprocess.run(command, cwd=ROOT, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
        assert (refused.returncode, " ".join(refused.stderr.split())) == (1, advice)


@pytest.mark.parametrize(
    ("is_terminal", "environment", "opens"),
    [
        (True, {"DISPLAY": ":0"}, True),
        (True, {"WAYLAND_DISPLAY": "wayland-0"}, True),
        (False, {"DISPLAY": ":0"}, False),
        (True, {}, False),
        (True, {"DISPLAY": ":0", "CI": "true"}, False),
        (True, {"DISPLAY": ":0", "SSH_CONNECTION": "192.0.2.1 5000 192.0.2.2 22"}, False),
        (True, {"DISPLAY": ":0", "PYTEST_CURRENT_TEST": "a test"}, False),
    ],
)
def test_the_browser_opens_only_for_a_person_at_this_machine(monkeypatch, is_terminal, environment, opens):
    stream, threads = Mock(isatty=lambda: is_terminal), Mock()
    monkeypatch.setattr(browser, "sys", Mock(stdin=stream, stdout=stream, platform="linux"))
    monkeypatch.setattr(browser, "os", Mock(environ=environment))
    monkeypatch.setattr(browser, "threading", threads)
    browser.open_for_person(URL)
    assert [call.kwargs["args"] for call in threads.Thread.call_args_list] == [[URL]] * opens


@pytest.mark.parametrize(("flags", "times"), [([], 1), (["--no-browser"], 0)])
def test_only_the_first_start_opens_the_browser(db, monkeypatch, settings, flags, times):
    settings.DAILY_BACKUPS, opened = 0, []
    site = Mock(url=URL.rstrip("/"), host="127.0.0.1", lan_url=None, tunnel=None)
    monkeypatch.setattr(serve, "running_site", lambda *_: nullcontext(site))
    monkeypatch.setattr(serve, "until_stopped", nullcontext)
    monkeypatch.setattr(serve, "close_connections", Mock())
    monkeypatch.setattr(browser, "open_for_person", opened.append)
    for _ in range(2):
        call_command("serve", *flags)
    assert opened == [URL] * times


def test_the_site_is_backed_up_daily_and_a_few_are_kept(transactional_db, tmp_path, monkeypatch):
    folder, start = tmp_path / "backups", datetime(2026, 1, 1, 20, tzinfo=UTC)

    def kept_after(hours):
        daily_backups.back_up_if_due(folder, start + timedelta(hours=hours), keep=2)
        return [file.name.split("-")[2] for file in sorted(folder.glob("daily-*"))]

    assert kept_after(0) == []
    create_guest("Ann")
    assert kept_after(0) == kept_after(23) == ["20260101"]
    (folder / "mine.zip").touch()
    assert kept_after(24) == ["20260101", "20260102"]
    assert kept_after(24 * 7) == ["20260102", "20260108"]
    assert zipfile.ZipFile(max(folder.glob("daily-*"))).read("database.dump").startswith(b"PGDMP")

    monkeypatch.setattr(disk, "RESERVE_BYTES", 2**60)
    with pytest.raises(SetupError, match="nearly full"):
        kept_after(24 * 8)
    assert len(list(folder.iterdir())) == 3
