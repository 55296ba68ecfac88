"""A database from before the latest migrations is upgraded, with its hands in progress."""

import json
from pathlib import Path

import psycopg

from pokersite.server.postgres import DATABASE, ROLE, Postgres
from tests.sockets import Socket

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


def test_a_site_that_the_first_release_left_in_mid_hand_is_upgraded_and_plays_on(stack):
    """Code that had only migrations 0001 and 0002 made the file. Never make it again."""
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
