"""A hand in progress on the started site, while its processes die."""

import json

from tests.sockets import Socket

OPEN_A_TABLE = """
import json
from django.conf import settings
from django.test import Client
from engine.table import Settings
from tables.home_games.actions.opening import open_home_game
from tables.accounts.actions.players import create_guest

cookies = []
for name in ("Ann", "Bob"):
    client = Client()
    client.force_login(create_guest(name))
    cookies.append(f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}")
table = open_home_game(None, "Friday", Settings(action_seconds=%d, time_bank_seconds=0))
print(json.dumps([table.key, cookies]))
"""


def start_a_hand(site, action_seconds):
    key, cookies = json.loads(site.python(OPEN_A_TABLE % action_seconds))

    def connect():
        return [Socket(site.url, key, cookie).greeted() for cookie in cookies]

    players = connect()
    for seat, player in enumerate(players):
        player.do("sit", amount=500, seat=seat)
    players[0].until(lambda view: view["hand"])
    return players, connect


def test_a_hand_goes_on_with_the_same_cards_and_chips_after_everything_is_killed(own_site):
    (ann, bob), connect = start_a_hand(own_site, action_seconds=3600)
    ann.act("raise", amount=30)
    bob.act("call")
    bob.act("bet", amount=45)
    ann.until(lambda view: view["hand"]["price"] == 45)
    deck = own_site.python(
        "from tables.models import Table; print(*Table.objects.get().state().hand.deck.cards)"
    ).split()
    before = [ann.view, bob.view]

    own_site.kill()
    own_site.start()
    ann, bob = connect()
    assert [ann.view, bob.view] == before

    ann.act("call")
    assert ann.view["hand"]["boards"] == [before[0]["hand"]["boards"][0] + deck[:1]]

    for service in ("redis", "postgres"):
        own_site.kill_service(service)
    own_site.await_health()
    bob.act("raise", amount=425)
    ann.act("call")
    result = ann.until(lambda view: view["hand"]["phase"] == "over")
    assert result["hand"]["boards"][0][3:] == deck[:2]
    assert sum(award["amount"] for award in result["hand"]["awards"]) == 1_000
    assert own_site.manage("audit").stdout.startswith("No differences")


def test_celery_times_a_player_out_with_every_socket_closed(site):
    players, connect = start_a_hand(site, action_seconds=3)
    table = players[0].hello["table"]["id"]
    for player in players:
        player.close()
    site.python(f"""
import time
from tables.models import ActionLog
while not ActionLog.objects.filter(table={table}, events__contains=[{{"type": "timeout"}}]).exists():
    time.sleep(0.2)
""")
    log = [event["type"] for event in connect()[0].hello["log"]]
    assert log[log.index("timeout") + 1] == "fold"
