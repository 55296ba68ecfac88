"""A full disk is named at once, to everyone whom it concerns."""

import json
import shutil
import subprocess
from contextlib import suppress

import pytest
from django.db import OperationalError, connection, transaction

from engine.table import commands
from pokersite import health
from tests.server.test_crashes import start_a_hand
from tests.shared.api_callers import Caller, table_of
from tests.stack import eventually

FULL = "disk is full"
# Postgres's own answer to a write that has no room.
REFUSE_WRITES = """
    CREATE FUNCTION pg_temp.no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    SET CONSTRAINTS ALL IMMEDIATE;
    CREATE TRIGGER no_room BEFORE INSERT ON tables_actionlog EXECUTE FUNCTION pg_temp.no_room();
"""


@pytest.fixture
def fill_disk(stack):
    """Gives the site a small disk of its own. Whoever may not mount one gets a disk that only reports being full."""
    disk = stack.folder.path
    disk.mkdir()
    mount = [shutil.which("mount") or "false", "-t", "tmpfs", "-o", "size=160m,mode=700", "tmpfs", disk]
    is_mounted = not subprocess.run(mount, capture_output=True).returncode
    if not is_mounted:
        stack.environment["DJANGO_SETTINGS_MODULE"] = "tests.server.small_disk_settings"

    def fill():
        with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
            while is_mounted:
                filler.write(bytes(1 << 20))
        return disk / "filler"

    yield fill
    stack.stop()
    if is_mounted:
        subprocess.run(["umount", disk], check=True)


@pytest.mark.slowest
def test_a_full_disk_is_named_and_the_hand_goes_on_once_there_is_room(stack, fill_disk, migrated_cluster):
    (ann, bob), _ = start_a_hand(stack.copy_database(migrated_cluster).start(), action_seconds=3600)
    filler = fill_disk()
    answer = stack.get("/healthz")
    assert answer.status == 503
    assert "disk" in json.loads(answer.text)["down"]
    assert FULL in ann.next("notice")["notice"]["text"]
    eventually(lambda: f"{stack.folder.path} is full" in stack.output)
    assert "is full. Free some space" in stack.manage("serve", "--port", 0, check=False).stderr

    stack.process("postgres").kill()
    eventually(lambda: "The postgres process stopped" in stack.output)
    filler.unlink()
    stack.await_health()
    eventually(lambda: "has room again" in stack.output)
    assert ann.next("notice")["notice"] is None
    ann.act("raise", amount=30)
    assert bob.until(lambda view: view["hand"] and view["hand"]["price"] == 30)


def test_a_database_elsewhere_is_judged_by_the_write_that_it_refuses(db, client, settings):
    settings.HAS_PRIVATE_DATABASE = False
    ann = Caller("Ann")
    game = table_of(ann)
    assert "disk" not in health.parts_down()
    connection.cursor().execute(REFUSE_WRITES)
    with pytest.raises(OperationalError), transaction.atomic():
        game.do(commands.SitOut(ann.player.person))
    assert "disk" in client.get("/healthz").json()["down"]
    assert FULL in client.get("/").text
    with transaction.atomic():
        refused = ann.post(f"tables/{game.id}/leave/")
    assert refused.status_code == 503
    assert FULL in refused.json()["message"]
