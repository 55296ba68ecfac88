"""Management commands while the site is down."""

import json
import stat
import subprocess
import sys

import pytest

from tests.stack import PATIENCE, ROOT, Stack

COUNT_TABLES = "from django.db import connection as c; print(len(c.introspection.table_names()))"
WAIT_THEN_COUNT = f"print('waiting', flush=True); input(); {COUNT_TABLES}"


def waiting_command(stack):
    command = stack.spawn("shell", "--no-imports", "--command", WAIT_THEN_COUNT, stdin=subprocess.PIPE)
    assert command.stdout.readline() == "waiting\n"
    return command


def test_commands_racing_on_a_new_folder_all_work_and_leave_nothing_running(stack):
    commands = [stack.spawn("dumpdata", "contenttypes"), stack.spawn("migrate"), stack.spawn("dumpdata", "auth")]
    outputs = [command.communicate(timeout=PATIENCE) for command in commands]
    assert [command.returncode for command in commands] == [0, 0, 0], outputs
    assert json.loads(outputs[0][0])
    assert stack.processes() == []


def test_the_site_may_start_and_stop_during_a_command(migrated_stack):
    command = waiting_command(migrated_stack)
    migrated_stack.start().supervisor.terminate()
    migrated_stack.supervisor.wait(PATIENCE)
    assert int(command.communicate("\n", PATIENCE)[0]) > 0
    assert migrated_stack.processes() == []


@pytest.mark.slow
def test_a_closed_folder_with_a_long_odd_name_works_and_stays_closed(tmp_path):
    closed = tmp_path / ("Zoë's poker, 100% " * 6)
    closed.mkdir(mode=0o700)
    stack = Stack(closed)
    command = waiting_command(stack)
    command.terminate()
    command.communicate(timeout=PATIENCE)
    assert stack.processes() == []
    assert not stack.folder.sockets.exists()
    assert stat.S_IMODE(closed.stat().st_mode) == 0o700


def test_check_needs_no_servers(stack):
    stack.manage("check")
    assert not (stack.folder.path / "postgres").exists()


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/poker"),
        ("DATABASE_URL", "postgres://ann:hunter2@/poker?host={nowhere}"),
        ("REDIS_URL", "unix://ann:hunter2@{nowhere}/redis.sock"),
    ],
)
def test_a_bad_url_is_named_in_one_line_without_its_password(stack, tmp_path, variable, url):
    stack.environment[variable] = url.format(nowhere=tmp_path)
    refused = stack.manage("migrate", check=False)
    assert refused.returncode == 1
    (line,) = refused.stderr.splitlines()
    assert variable in line
    assert "hunter2" not in line


def test_starting_the_site_loads_no_large_library_that_few_requests_need(tmp_path):
    code = (
        "import sys, pokersite, django; django.setup(); import pokersite.urls; "
        "from pokersite.server import roles; roles.load_code(); "
        "print(*sys.modules.keys() & {'numpy', 'openpyxl', 'icalendar', 'webauthn', 'webpush'})"
    )
    environment = Stack(tmp_path).environment
    loaded = subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT, capture_output=True, check=True)
    assert loaded.stdout.split() == []
