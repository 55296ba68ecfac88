import json
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import engine
from examples import learn
from examples.browser.__main__ import gather
from tests.browser import axe
from tests.browser.conftest import PATIENCE_MS, watch_for_errors
from tests.programs import find_node
from tests.stack import PATIENCE, ROOT, eventually

pytestmark = pytest.mark.slow

# It checks that it is given what a library table would give.
OWN_PLAYER = """
import engine

table = engine.Table("holdem", ["A", "B"])
table.deal()


def player(view, events):
    assert view.keys() == table.view().keys() and view["turn"].startswith("Live bot"), view
    assert [event["cards"] for event in events if event["type"] == "hole"] == [view["players"][view["turn"]]["cards"]]
    assert events[0]["hand"] == view["hand"] and not any("audience" in event for event in events), events
    return engine.bot("normal")(view, events)
"""


def test_the_learner_learns_that_strong_hands_win_and_plays_a_match():
    env = engine.env(learn.GAME)
    learner = learn.Learner(env.observation_parts)
    learn.train(learner, "raise", 400, 0)

    def worth_on_the_river(strengths):
        spots = [spot for (street, _, strength), spot in learner.table.items() if street == 3 and strength in strengths]
        return sum(values @ tries for values, tries in spots) / sum(tries.sum() for _, tries in spots)

    assert worth_on_the_river(range(7, 10)) > worth_on_the_river(range(5)) + 10
    result = engine.match(learn.GAME, [env.as_player(learner), "raise"], hands=20, seed=0, processes=1)
    assert (result.forfeits, result.players["policy"].chips != 0) == ((), True)


def test_a_player_sits_at_a_live_table_marked_as_a_bot(site, tmp_path):
    name = site.python("from tables.accounts.actions.players import create_guest; print(create_guest('Live bot'))")
    token = site.manage("token", name).stdout.strip()
    (tmp_path / "mine.py").write_text(OWN_PLAYER)
    command = [sys.executable, "-m", "examples.live_table", site.url, "--player=mine:player", "--hands=4"]
    environment = os.environ | {"POKERSITE_TOKEN": token, "PYTHONPATH": str(tmp_path)}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True) as program:
        key = program.stdout.readline().split("/")[-2]

        def view():
            return json.loads(site.get(f"/api/v1/tables/{key}/view/", Authorization=f"Bearer {token}").text)["view"]

        eventually(lambda: any(seat and seat["name"] == name and seat["bot"] for seat in view()["seats"]))
        assert (program.wait(PATIENCE), program.stdout.read().count(" chips\n")) == (0, 4)
    assert view()["closing"] or view()["closed"]


def test_bots_play_a_hand_in_node():
    command = [find_node() / "node", "examples/browser/node.js", "badugi"]
    history = subprocess.check_output(command, cwd=ROOT, text=True, timeout=PATIENCE)
    assert history.startswith("Hand 1: Fixed-Limit Badugi")
    assert " wins " in history


@pytest.fixture
def static_site(tmp_path):
    gather(tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_person_plays_a_bot_in_a_page_from_a_static_server(browser, static_site):
    errors, requests = [], []
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        watch_for_errors(context, errors)
        context.set_default_timeout(2 * PATIENCE_MS)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(f"{static_site}?seed=1")
        status, history = page.get_by_role("status"), page.get_by_role("log")

        def check_down():
            while not page.get_by_role("button", name="Deal").is_visible():
                page.locator("#moves button", has_not_text="Fold").first.click()
            expect(status).to_contain_text("wins")

        page.get_by_label("Amount").fill("11")
        expect(page.locator("#Bot .back")).to_have_count(2)
        page.get_by_role("button", name="Raise to").click()
        expect(status).to_contain_text("below the minimum")
        check_down()
        same = engine.Table("holdem", ["Player", "Bot"], seed="1")
        same.deal()
        expect(history).to_contain_text(f"Player is dealt {' '.join(same.cards('Player'))}")

        page.get_by_role("combobox", name="Bot").select_option("call")
        page.get_by_role("combobox", name="Game").select_option("27-single")
        page.get_by_role("button", name="Call").click()
        page.locator("#Player .card").first.click()
        assert axe.serious_faults(page) == []
        page.get_by_role("button", name="Draw").click()
        expect(history).to_contain_text("Player draws 1")
        check_down()
    assert errors == []
    assert all(url.startswith(static_site) for url in requests)
