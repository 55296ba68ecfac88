import json
import stat
import zipfile
from pathlib import Path

import psycopg
import pytest

from pokersite.server.postgres import DATABASE, ROLE, Postgres
from tests.server.test_crashes import start_a_hand
from tests.sockets import Socket
from tests.stack import Stack

COUNT = "from tables.models import *; print(Player.objects.count(), ActionLog.objects.count())"
LOG_IN = """
import json
from django.conf import settings
from django.test import Client
from tables.models import Player, Table
cookies = {}
for player in Player.objects.filter(is_active=True):
    client = Client()
    client.force_login(player)
    cookies[player.pk] = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
print(json.dumps([dict(Table.objects.values_list("name", "key")), cookies]))
"""


@pytest.fixture
def elsewhere(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    stack = Stack(tmp_path / "elsewhere")
    yield stack
    stack.stop()


def rewritten(backup, name, change):
    copy = backup.with_name("changed.zip")
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(copy, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return copy


def test_a_site_saved_in_mid_hand_plays_on_elsewhere_and_a_bad_restore_changes_nothing(own_site, elsewhere, tmp_path):
    (ann, bob), connect = start_a_hand(own_site, action_seconds=3600)
    ann.act("raise", amount=30)
    bob.act("call")
    ann.until(lambda view: view["hand"]["street"] == "flop")
    saved, backup = [ann.view, bob.view], tmp_path / "night.zip"
    own_site.manage("backup", backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    bob.act("check")
    ann.act("check")
    turn = ann.view["hand"]["boards"]

    def refusal(*arguments):
        return own_site.manage(*arguments, check=False).stderr

    assert "exists already" in refusal("backup", backup)
    assert "site is running" in refusal("restore", backup, "--replace")
    own_site.stop()
    held = own_site.python(COUNT)
    assert "add --replace" in refusal("restore", backup)
    assert "not a whole backup" in refusal("restore", __file__, "--replace")
    newer = rewritten(backup, "about.json", lambda about: about.replace(b"0001_initial", b"9999_later"))
    assert "newer release" in refusal("restore", newer, "--replace")
    assert "failed" in refusal("restore", rewritten(backup, "database.dump", lambda dump: dump[:-200]), "--replace")
    assert own_site.python(COUNT) == held
    own_site.manage("restore", backup, "--replace")
    assert own_site.python(COUNT) != held

    with backup.open() as file:
        elsewhere.manage("restore", "-", stdin=file)
    own_site.url = elsewhere.start().url
    ann, bob = connect()  # With the cookies that they had.
    assert [ann.view, bob.view] == saved
    bob.act("check")
    ann.act("check")
    assert ann.view["hand"]["boards"] == turn
    bob.act("fold")
    ann.until(lambda view: view["hand"]["number"] == 2)
    assert elsewhere.manage("audit").stdout.startswith("No differences")


def test_a_site_that_the_first_release_left_in_mid_hand_is_upgraded_and_plays_on(stack):
    """That release made the file. Never make it again."""
    stack.folder.create()
    Postgres(stack.folder).start()
    with psycopg.connect(host=str(stack.folder.postgres_sockets), port=5432, user=ROLE, dbname=DATABASE) as database:
        database.execute(Path(__file__).with_name("release_1.sql").read_bytes())
    keys, cookies = json.loads(stack.start().python(LOG_IN))

    for name in ("Friday", "Table 1"):
        watcher = Socket(stack.url, keys[name], "").greeted()
        number, pot = watcher.view["hand"]["number"], watcher.view["hand"]["total"]
        assert (watcher.view["hand"]["street"], pot > 0) == ("flop", True)
        seats = [
            seat and Socket(stack.url, keys[name], cookies[seat["player"]]).greeted() for seat in watcher.view["seats"]
        ]
        while watcher.view["hand"]["phase"] != "over":
            version = seats[watcher.view["turn"]["seat"]].act("check")["version"]
            watcher.until(lambda _, version=version, watcher=watcher: watcher.version >= version)
        assert sum(award["amount"] for award in watcher.view["hand"]["awards"]) == pot
        watcher.until(lambda view, number=number: view["hand"]["number"] > number)
        assert len(watcher.events("shuffle")) == 1

    facts = stack.python("""
from tables.models import *
print(list(Player.objects.filter(name_key__endswith="nn").order_by("pk").values_list("username", "likeness")))
print(Player.objects.get(banned_at__isnull=False), Table.objects.filter(is_walk_in=True).count())
""")
    assert facts.splitlines() == [str([("Ann", "ann"), ("\N{CYRILLIC CAPITAL LETTER A}nn", None)]), "Troll 1"]
    assert stack.manage("audit").stdout.startswith("No differences")
