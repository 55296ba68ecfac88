"""Which site a command acts on."""

import os
import pwd
import subprocess
import sys
import zipfile

import pytest

from pokersite.server import installation
from tests.stack import ROOT, Stack

KEY = "0123456789abcdef" * 4
# The program `pokersite`, with the two paths of a systemd install moved into the test's folder.
INSTALLED = """
from pathlib import Path
from pokersite import cli
from pokersite.server import installation
installation.SETTINGS, installation.DATA = Path({settings!r}), Path({data!r})
cli.main()
"""
ADD_ANN = "from tables.models import Player; Player.objects.create_user('Ann')"


@pytest.fixture
def shell(tmp_path):
    """An operator's shell, in which no variable names a site."""
    (tmp_path / "home").mkdir()
    shell = Stack(tmp_path / "home", HOME=str(tmp_path / "home"), XDG_DATA_HOME="", PYTHONPATH=str(ROOT))
    del shell.environment["POKERSITE_DATA"]
    code = INSTALLED.format(settings=str(tmp_path / "pokersite.env"), data=str(tmp_path.resolve() / "data"))
    shell.program = [sys.executable, "-c", code]
    return shell


def test_commands_find_the_installed_site_with_its_key_and_say_so(migrated_stack, shell, tmp_path):
    migrated_stack.environment["POKERSITE_SECRET_KEY"] = KEY
    made = migrated_stack.manage("shell", "--command", ADD_ANN)
    assert made.stderr == f"Using the site in {migrated_stack.folder.path}. It is new, and has no players.\n"
    (tmp_path / "pokersite.env").write_text(f'# A comment\nPOKERSITE_SECRET_KEY="{KEY}"\nPOKERSITE_METRICS_TOKEN=\n')
    backup = tmp_path / "night.zip"
    for command in (["backup", backup], ["audit"], ["restore", backup, "--replace"], ["token", "Ann"]):
        assert shell.manage(*command).stderr == f"Using the site in {migrated_stack.folder.path}.\n"
    assert zipfile.ZipFile(backup).read("secret-key").decode() == KEY
    assert not list((tmp_path / "home").rglob("pokersite"))


@pytest.mark.parametrize("command", ["backup", "audit", "cleanup"])
@pytest.mark.slow
def test_where_there_is_no_site_a_command_says_so_and_makes_none(shell, tmp_path, command):
    refused = shell.manage(command, check=False, cwd=tmp_path)
    assert (refused.returncode, refused.stderr[:20]) == (1, "There is no site in ")
    assert not [*tmp_path.rglob("postgres"), *tmp_path.rglob("*.zip")]


def test_the_empty_tables_that_another_command_left_are_not_backed_up(stack, tmp_path):
    assert "It is new, and has no players." in stack.manage("audit").stderr
    refused = stack.manage("backup", tmp_path, check=False)
    assert refused.returncode == 1
    assert "nothing to back up" in refused.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_root_acts_as_the_sites_owner_and_opens_files_as_itself(tmp_path):
    """Any other user stays who they are."""
    owner = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else os.geteuid()
    (tmp_path / "settings").touch()
    (tmp_path / "data").mkdir()
    os.chown(tmp_path / "data", owner, -1)
    code = f"""
import os, pathlib
from pokersite.server import installation as i
i.SETTINGS, i.DATA = map(pathlib.Path({str(tmp_path)!r}).joinpath, ["settings", "data"])
del os.environ["POKERSITE_DATA"]
i.adopt(prefers_own_site=False, needs_callers_files=True)
with i.as_caller():
    print(os.geteuid())
print(os.getuid(), os.geteuid())
"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert list(map(int, printed.split())) == [os.geteuid(), owner, owner]


def test_settings_are_read_as_systemd_reads_them():
    text = '#A=no\n;B=no\n C = a#b \r\nD=\'x \\y\'\nE="p\\"q"\nF=one\\\ntwo\nG=\n'
    assert installation.read_settings(text) == {"C": "a#b", "D": "x \\y", "E": 'p"q', "F": "onetwo", "G": ""}


def test_the_units_name_the_paths_that_commands_look_in():
    lines = [
        f"EnvironmentFile={installation.SETTINGS}\n",
        f"DATA={installation.DATA} ",
        f"User={installation.ACCOUNT}\n",
    ]
    units = (ROOT / "deploy/systemd").iterdir()
    assert {line in unit.read_text() for unit in units for line in lines} == {True}
