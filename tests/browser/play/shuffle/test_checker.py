"""The JavaScript checker, against the vectors and against the Python one."""

import json

import pytest

from engine.catalog import GAMES
from tests.engine.fairness.players import played_hands
from tests.stack import ROOT

VECTORS = ROOT / "tests/engine/fairness/vectors"
CHECK = """async (text) => {
  const { check } = await import("/static/js/play/checker/checker.js");
  return JSON.parse(text).map((receipt) => check(receipt));
}"""
COMPARE = """async (text) => {
  const { showsCheckedCards } = await import("/static/js/play/shuffle/shown-cards.js");
  const [views, receipts] = JSON.parse(text);
  return views.map((view, index) => showsCheckedCards(view, receipts[index]));
}"""
# Changes one digit of each hash, seed and salt in turn.
SPOIL = """async (text) => {
  const { check } = await import("/static/js/play/checker/checker.js");
  return [...text.matchAll(/"([0-9a-f]{64}|[0-9a-f]{4}(-[0-9a-f]{4}){3})"/g)].map(({ index }) => {
    const spoiled = text.slice(0, index + 1) + (text[index + 1] === "0" ? "1" : "0") + text.slice(index + 2);
    return check(JSON.parse(spoiled)).status;
  });
}"""


@pytest.fixture(scope="module")
def page(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.url}/healthz")
        yield page


def verdicts(page, receipts):
    return page.evaluate(CHECK, json.dumps(receipts))


def vector(name):
    return json.loads((VECTORS / f"{name}.json").read_text())


def test_every_vector_gets_its_verdict(page):
    vectors = {path.stem: vector(path.stem) for path in VECTORS.glob("*.json")}
    found = verdicts(page, [each["receipt"] for each in vectors.values()])
    assert len(vectors) > 30
    assert dict(zip(vectors, found, strict=True)) == {name: each["verdict"] for name, each in vectors.items()}


def test_real_hands_of_every_game_pass(page):
    receipts, views, expected = [], [], []
    for game in GAMES:
        for driver in played_hands(game, 3):
            receipts += [driver.receipt("A"), driver.receipt("B"), driver.receipt(None)]
            views += [driver.view("A"), driver.view("B"), driver.view()]
            expected += [(game, "partly_covered" if driver.events_of("reshuffle") else "verified")] * 2
            expected += [(game, "sealed_only")]
    found = zip(receipts, verdicts(page, receipts), strict=True)
    assert [(receipt["manifest"]["game"], verdict["status"]) for receipt, verdict in found] == expected
    assert all(page.evaluate(COMPARE, json.dumps([views, receipts])))


@pytest.mark.parametrize("game", ["holdem", "stud", "27-triple"])
def test_a_change_to_any_hash_fails(page, game):
    statuses = page.evaluate(SPOIL, json.dumps(next(played_hands(game, 1)).receipt("A")))
    assert len(statuses) > 104
    assert set(statuses) == {"failed"}


def test_what_is_not_a_receipt_fails(page):
    honest = vector("honest_holdem")["receipt"]
    manifest = honest["manifest"]
    broken = [
        None,
        [],
        *({name: part for name, part in honest.items() if name != lost} for lost in honest.keys() - {"witness"}),
        honest | {"format": "fair-deal-2"},
        honest | {"manifest": manifest | {"game": "constructor"}},
        honest | {"manifest": manifest | {"table": str(manifest["table"])}},
        honest | {"manifest": manifest | {"seats": [seat | {"player": "a b"} for seat in manifest["seats"]]}},
        honest | {"events": [*honest["events"], None]},
        honest | {"events": [*honest["events"], {"type": "board", "run": 0, "cards": "As"}]},
    ]
    assert {verdict["reason"] for verdict in verdicts(page, broken)} == {"not_a_receipt"}
