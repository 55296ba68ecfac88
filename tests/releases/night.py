"""A night of poker that uses every socket message, played from outside as a program of the release would play it.

What it sees on the sockets is the wire's part of the public surface. What it leaves in the database is the finished
part of a release's stored data. The cards are random, so nothing that it sees may depend on them.
"""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlsplit

from tests.releases.clients import LONGEST_CLOCK, Game, Person, finish_tournament
from tests.releases.facts import json_facts

PASSWORD = "river rat 72"
# Between them these games use every ranking.
SHOWDOWN_GAMES = (
    "pineapple",
    "omaha8",
    "short-deck",
    "chicago",
    "razz",
    "27-triple",
    "badeucy",
    "badugi",
    "draw-deuces",
)


def gather(site):
    """Ann is the admin, Bob has an account, and Cat and Dan are guests."""
    ann, bob, cat, dan = people = [Person(site.url) for _ in range(4)]
    ann.submit(urlsplit(site.setup_link).path, username="Ann", password=PASSWORD)
    bob.submit("/signup/", username="Bob", password=PASSWORD)
    for guest, name in ((cat, "Cat"), (dan, "Dan")):
        guest.submit("/new/", name=name, game="holdem", small_blind=5, big_blind=10)
    return people


def play(people):
    parts = [play_a_tournament, bet_and_fold, host_a_table, time_out, void_a_hand]
    parts += [partial(go_all_in, vote=vote) for vote in ("run_twice", "run_once")]
    parts += [partial(reach_a_showdown, game=game) for game in SHOWDOWN_GAMES]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda part: part(people).close(), parts))


def wire_facts(people):
    facts = set()
    for socket in (socket for person in people for socket in person.sockets):
        for message in socket.received:
            facts.update(json_facts(f"socket {message['type']}", message))
        for kind, fields in socket.accepted:
            name = f"socket accepts {kind} {fields.get('action', '')}".strip()
            facts.update([name, *(f"{name} with {field}" for field in fields)])
    return facts


def reach_a_showdown(people, game):
    """Four players who draw five cards three times run the deck out."""
    table = Game.open(people, game).seat_everyone().deal().check_down(discards=5)
    table.host.do("end_game")
    return table


def bet_and_fold(people):
    options = {"ante": "0.05", "straddle": True, "rabbit_hunting": True, "rake_basis_points": 5}
    table = Game.open(people, "holdem", small_blind="0.25", big_blind="0.50", **options).seat_everyone()
    host, seed = table.host, "5d" * 32
    for socket in table.sockets:
        socket.do("prefer", auto_muck=False, straddle=True, wait_for_big_blind=False)
    pledge = hashlib.sha256(f"fair-deal-1 pledge {table.id} {host.hello['you']['id']} {seed}".encode()).hexdigest()
    host.do("seed", pledge=pledge)
    host.do("seed", seed=seed)
    table.deal()

    assert table.to_act().send("act", action="raise", amount=101, **host.turn())["code"] == "raise_too_small"
    table.act("raise", amount=300)
    table.act("fold")
    table.act("fold")
    table.act("call", amount=200)
    table.act("bet", amount=100)
    table.act("fold")
    host.do("act", action="rabbit", hand=1)
    host.do("act", action="show", hand=1, cards=host.view["me"]["cards"][:1])
    host.do("end_game")
    return table


def go_all_in(people, vote):
    table = Game.open(people[:2], "holdem", run_it_twice=True, ante=10, big_blind_ante=True).seat_everyone().deal()
    table.act("raise", amount=table.to_act().view["me"]["legal"]["max_to"])
    table.act("call")
    while table.to_act():
        table.act(vote)
    return table


def time_out(people):
    table = Game.open(people[:2], "holdem", action_seconds=3).seat_everyone()
    table.host.do("resume")
    table.host.until(lambda _: table.host.events("timeout"))
    table.host.do("end_game")
    table.host.until(lambda view: view["closed"])
    return table


def void_a_hand(people):
    admin = people[0]
    table = Game.open(people[:2], "holdem").seat_everyone()
    table.host.do("configure", settings={"games": ["holdem", "stud"], "dealers_choice": True})
    table.host.do("resume")
    table.host.until(lambda view: view["turn"])
    table.to_act().do("choose_game", game="stud")
    table.deal()
    admin.submit_as_admin(f"tables/table/{table.id}/void", hand=1)
    table.host.until(lambda _: table.host.events("void"))
    admin.submit_as_admin("do/send_notice", text="Last hands at midnight", span=0)
    table.host.next("notice")
    table.host.do("chat", text="Good game 🂡")
    admin.connect(table.key).close()  # Its greeting has the log, the chat and the notice.
    return table


def host_a_table(people):
    table = Game.open(people[:3], "omaha", seats=3, approve_buy_ins=True)
    ann, bob, cat = table.sockets
    player = bob.hello["you"]["id"]
    bob.do("reserve", seat=2)
    bob.do("sit", amount=500, seat=2)
    ann.do("decline", player=player)
    bob.do("sit", amount=600)
    ann.do("approve", player=player, amount=600)
    ann.do("set_host", player=player, host=True)
    ann.do("correct_stack", player=player, change=-50)
    bob.do("top_up", to=900)
    bob.do("sit_out")
    bob.do("sit_in")
    ann.do("force_sit_out", player=player)
    cat.do("sit", amount=500)
    ann.do("approve", player=cat.hello["you"]["id"], amount=500)
    dan = people[3].connect(table.key)
    table.sockets.append(dan)
    dan.do("wait")
    ann.do("remove", player=cat.hello["you"]["id"])
    dan.do("leave")
    ann.do("add_bot")
    ann.do("call_bomb_pot")
    for kind in ("wallet", "refill"):
        bob.do(kind)
    refusals = [dan.send("pause"), dan.send("shuffle"), dan.send("sit"), bob.send("top_up", to=10**6), dan.send_raw("")]
    assert {refusal["type"] for refusal in refusals} == {"refused"}
    ann.do("replace_link")
    ann.until(lambda _: any(message["type"] == "link" for message in ann.received))
    ann.next("ping")
    ann.do("end_game")
    return table


def open_tournament(people, **options):
    """Each level outlasts the test, and only the first sells rebuys and add-ons."""
    levels = "100 200 0 600\n200 400 50 600\n500 1000 100 600"
    usual = {"game": "holdem", "start": "host", "structure": "custom", "levels": levels, "plays": True, "seats": 3}
    prices = {"buy_in": 100, "bounty": 20, "rebuys": 1, "rebuy_levels": 1, "add_on_chips": 500, "starting_stack": 2000}
    key = people[0].submit("/tournaments/new/", action_seconds=LONGEST_CLOCK, **usual | prices | options)
    for person in people[1:]:
        person.submit(f"/tournaments/{key}/register/")
    return key


def start_tournament(people, **options):
    """Returns its key and its two tables, each in its first hand. Bob has bought the add-on."""
    key, host = open_tournament(people, **options), people[0]
    host.submit(f"/tournaments/{key}/act/", act="start")
    tables = [Game(table["key"], people) for table in host.api(f"tables/?tournament={key}")["results"]]
    for table in tables:
        table.host.until(lambda view: view["turn"])
    people[1].submit(f"/tournaments/{key}/act/", act="add_on")
    host.submit(f"/tournaments/{key}/act/", act="set_level:2")
    return key, tables


def play_a_tournament(people):
    key, tables = start_tournament(people, title="For wallet chips", kind="house")
    finish_tournament(key, people)
    for table in tables:
        table.host.until(lambda view: view["closed"])
    tables[0].close()
    return tables[1]
