"""A hand of any game survives being reduced to what spectators saw, and being played again from that."""

import json
from dataclasses import replace

import pytest

from engine import codec
from engine.errors import Malformed
from engine.hand import Post
from engine.history.document import document
from engine.history.imported import ImportedRecord, events_of, record_of
from engine.history.own_cards import fit, own_cards_in, with_own_cards
from tests.engine.history.played import every_stored_hand, seen


def finished_hands():
    return [events for events in every_stored_hand() if any(event["type"] == "hand_end" for event in events)]


def essentials(events, viewer):
    """Timeouts and votes to run it once are not carried over, and nor is a reshuffle."""
    hand = json.loads(json.dumps(document(seen(events, viewer))))
    for street in hand["streets"]:
        street["actions"] = [
            a for a in street["actions"] if a["type"] not in ("timeout", "run_once", "run_twice", "reshuffle")
        ]
    return hand


def test_every_hand_reads_as_it_did_for_a_spectator_and_for_a_player():
    for stored in finished_hands():
        record = codec.decode(ImportedRecord, json.loads(json.dumps(codec.encode(record_of(stored)))))
        again = events_of(record)
        again[0] = stored[0]  # It names the players.
        assert essentials(again, None) == essentials(stored, None)
        viewer = stored[0]["players"][0]["player"]
        seat, cards = own_cards_in(stored, viewer)
        assert fit(again, seat, cards)
        assert essentials(with_own_cards(again, seat, cards, viewer), viewer) == essentials(stored, viewer)


def test_own_cards_must_agree_with_what_everybody_saw():
    stored = next(e for e in finished_hands() if e[0]["game"] == "holdem" and any(x["type"] == "show" for x in e))
    events = events_of(record_of(stored))
    show = next(event for event in events if event["type"] == "show" and len(event["cards"]) == 2)
    other = next(dealt["seat"] for dealt in stored[0]["players"] if dealt["seat"] != show["seat"])
    assert fit(events, show["seat"], [show["cards"]])
    assert not fit(events, other, [show["cards"]])
    assert not any(fit(events, show["seat"], cards) for cards in ([], [show["cards"][:1]], [[show["cards"][0], "Zz"]]))


def test_an_impossible_opening_is_refused():
    record = record_of(finished_hands()[0])
    opening = record.opening
    for changes in (
        {"seats": 1},
        {"button": 99},
        {"finishing_stacks": ()},
        {"rabbit": ("Zz",)},
        {"opening": opening._replace(posts=(Post("ante", 99, 1),))},
        {"opening": opening._replace(players=(replace(opening.players[0], paid=5), *opening.players[1:]))},
    ):
        with pytest.raises(Malformed, match="impossible"):
            events_of(replace(record, **changes))
