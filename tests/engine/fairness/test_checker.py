import copy
import json

import pytest

from engine.catalog import GAMES
from engine.errors import Malformed
from engine.events import seen_by
from engine.fairness import proofs
from engine.fairness.checker import check
from engine.fairness.receipts import receipt_of
from engine.fairness.scheme import is_hash
from tests.engine.fairness.cheats import CASES, VECTORS, vector
from tests.engine.fairness.players import played_hands


def verdict(document):
    return check(receipt_of(document))


def places(value, path=()):
    yield path, value
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield from places(part, (*path, key))


def changed(document, path, value):
    holder = document = copy.deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return document


@pytest.mark.parametrize("name", CASES)
def test_each_vector_gets_its_verdict(name):
    stored = json.loads((VECTORS / f"{name}.json").read_text())
    assert verdict(stored["receipt"])._asdict() == stored["verdict"]


def test_the_vectors_are_the_cases():
    assert {path.stem: path.read_text() for path in VECTORS.iterdir()} == {name: vector(name) for name in CASES}


@pytest.mark.parametrize("game", GAMES)
def test_the_real_dealer_passes_and_opens_only_what_each_reader_saw(game):
    for driver in played_hands(game, 6):
        ran_out = bool(driver.events_of("reshuffle"))
        assert driver.told_live == proofs.with_proofs(driver.events)
        for viewer in (None, "A", "C"):
            receipt = driver.receipt(viewer)
            wanted = ("partly_covered" if ran_out else "verified", None) if viewer else ("sealed_only", "not_dealt_in")
            assert verdict(receipt) == (*wanted, 0, 0)
            seen = {card for event in seen_by(viewer, driver.events) for card in event.get("cards", ())}
            assert {value for _, value in places(receipt) if value in GAMES[game].pack} <= seen
            assert driver.table.proof.secret not in json.dumps(receipt)


def test_a_discarder_cannot_tell_who_drew_their_card():
    redrawn = 0
    for driver in played_hands("27-triple", 6):
        thrown = set()
        for event in driver.told_live:
            thrown.update(event["cards"] if event["type"] == "discarded" else ())
            if event["type"] in ("hole", "show"):
                redrawn += len(thrown & set(event["cards"]))
                assert {each["card"] for each in event["openings"]} == set(event["cards"]) - thrown
    assert redrawn > 20


def test_changing_any_commitment_seed_or_salt_fails_the_receipt():
    receipt = next(played_hands("holdem", 1)).receipt("A")
    hashes = [(path, value) for path, value in places(receipt) if isinstance(value, str) and is_hash(value)]
    assert len(hashes) > 52 * 2 + 10 * 2
    for path, value in hashes:
        assert verdict(changed(receipt, path, f"{int(value, 16) ^ 1:064x}")).status == "failed", path


def test_a_field_cannot_pass_for_two():
    receipt = CASES["honest_holdem"][0]().receipt
    joined = changed(receipt, ("slots",), [" ".join(receipt["slots"][:2]), *receipt["slots"][2:]])
    for forged in (joined, changed(receipt, ("manifest", "seats", 0, "player"), "p0 p1")):
        with pytest.raises(Malformed):
            verdict(forged)
