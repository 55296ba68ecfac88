"""Where missing programs come from. The package managers here are scripts that note how they were called."""

import io
import os

import pytest

from pokersite.server import programs
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.postgres import Postgres
from pokersite.server.redis_server import Redis

DEALER = programs.Package("Dealer", ("dealer",), apt="dealer-server", brew="dealer", dnf="dealer")
WRITE_PROGRAM = '/bin/mkdir -p "{0}" && echo > "{0}/dealer" && /bin/chmod +x "{0}/dealer"'


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """`machine("apt-get")` makes a machine with only that program, and returns a way to list who was called."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("MAMBA_EXE", raising=False)
    monkeypatch.delenv("CONDA_EXE", raising=False)
    monkeypatch.setattr(programs, "cache", lambda: tmp_path / "cache")
    monkeypatch.setattr(programs, "is_root", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    calls = tmp_path / "calls"
    calls.touch()
    scripts = {"micromamba": WRITE_PROGRAM.format("$5/bin"), "apt-get": WRITE_PROGRAM.format(tmp_path)}

    def equip(*names):
        for name in names:
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} >> "{calls}"\n{scripts.get(name, "exit 1")}\n')
            (tmp_path / name).chmod(0o755)
        return lambda: list(dict.fromkeys(calls.read_text().split()))

    return equip


def obtain():
    return programs.obtain(DEALER, lambda: programs.which("dealer"))


@pytest.mark.parametrize(
    ("present", "called"),
    [
        (["dealer", "micromamba", "apt-get"], []),
        (["micromamba", "apt-get"], ["micromamba"]),
        (["conda", "apt-get"], ["conda", "apt-get"]),  # This conda fails.
        (["apt-get"], ["apt-get"]),
    ],
)
def test_the_machine_comes_first_then_conda_forge_then_apt(machine, present, called):
    calls = machine(*present)
    assert os.access(obtain(), os.X_OK)
    assert calls() == called


def test_a_fetched_program_is_used_again(machine, tmp_path):
    machine("micromamba")
    fetched = obtain()
    (tmp_path / "micromamba").unlink()
    assert obtain() == fetched


def test_a_half_fetched_program_is_not_used(machine):
    machine("micromamba")
    (obtain().parents[1] / programs.COMPLETE).unlink()
    assert programs.which("dealer") is None


@pytest.mark.parametrize("answer", ["\n", "Y\n", " yes \n"])
def test_on_a_terminal_a_yes_installs(machine, monkeypatch, answer):
    machine("apt-get")
    monkeypatch.setattr("sys.stdin", Terminal(answer))
    assert obtain().exists()


@pytest.mark.parametrize(("root", "stdin"), [(True, Terminal("n\n")), (True, Terminal("")), (False, io.StringIO())])
def test_without_leave_to_install_the_message_gives_the_command(machine, monkeypatch, root, stdin):
    calls = machine("apt-get", "sudo")
    monkeypatch.setattr(programs, "is_root", lambda: root)
    monkeypatch.setattr("sys.stdin", stdin)
    with pytest.raises(SetupError, match="apt-get install -y --no-install-recommends dealer-server"):
        obtain()
    assert calls() == []


def test_a_database_of_another_major_version_asks_for_that_version(machine, monkeypatch, tmp_path):
    machine("apt-get")
    monkeypatch.setattr(programs, "is_root", lambda: False)
    postgres = Postgres(DataFolder(tmp_path))
    postgres.cluster.mkdir()
    (postgres.cluster / "PG_VERSION").write_text("99\n")
    with pytest.raises(SetupError, match=r"(?s)made by Postgres 99.*apt-get install .* postgresql-99"):
        postgres.programs()


def test_the_servers_start_when_no_wanted_locale_is_installed(tmp_path, monkeypatch):
    for variable in ("LANG", "LC_ALL"):
        monkeypatch.setenv(variable, "xx_XX.UTF-8")
    monkeypatch.setattr("pokersite.server.postgres.LOCALES", ("xx_XX.UTF-8", "C"))
    folder = DataFolder(tmp_path)
    folder.create()
    for server in (Redis(folder), Postgres(folder)):
        try:
            server.start()
            assert server.answers()
        finally:
            server.stop()
