"""Finished hands to export: `seen(TableDriver("AB").deal().finish())`, and seeded evenings of every game and option."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache

from engine.hand import legal
from engine.history.export import FORMATS, Inexpressible
from engine.history.played import PlayedHand, TournamentFacts
from engine.table import commands
from engine.table.state import Seat
from tests.engine.hand.dealer import stacked
from tests.engine.table.crowd import EVERY_GAME, evening
from tests.engine.table.driver import TableDriver

NOON = datetime(2026, 1, 2, 17, 4, 5, tzinfo=UTC)
CUP = TournamentFacts(7, "Friday Cup", 1000, 250, 2, NOON, starting_stack=1000, level_seconds=600)


def seen(source, viewer="A", **facts):
    """From a driver's last hand, or from events."""
    events = json.loads(json.dumps(source.events)) if isinstance(source, TableDriver) else source
    usual = {"id": 123, "table_id": 4, "table_name": "Kitchen", "decimals": 0, "started_at": NOON, "ended_at": NOON}
    return PlayedHand(events=events, viewer=viewer, **usual | facts)


def written(format, source, viewer="A", **facts):
    return FORMATS[format].write(seen(source, viewer, **facts))


def expressed(format, hands, *, at_least=1):
    """Each hand that the format can express, with its text. A test that got none would check nothing."""
    written = []
    for hand in hands:
        with suppress(Inexpressible):
            written.append((hand, FORMATS[format].write(hand)))
    assert len(written) >= at_least
    return written


def renamed(driver, **names):
    events = json.loads(json.dumps(driver.events))
    for player in next(event for event in events if event["type"] == "hand_start")["players"]:
        player["name"] = names.get(player["player"], player["name"])
    return events


def tournament_table(stacks, cards="", *, level=1, ante=0, **settings):
    """Dealt, with the button on the first seat."""
    driver = TableDriver(seats=6, tournament=True, **settings)
    driver.shuffle = stacked(cards)
    seats = [Seat(name, name, stack=stack) for name, stack in stacks.items()]
    driver.do(commands.Arrive(tuple(map(commands.Arrival, range(len(seats)), seats))))
    return driver.do(commands.DealLevel(level=level, small_blind=5, big_blind=10, ante=ante, button=0))


@cache
def stored_hands(seed, game, length):
    hands = []
    for step in evening(seed, game, length):
        for event in json.loads(json.dumps(step.events)):
            if event["type"] == "hand_start":
                hands.append([])
            if hands:
                hands[-1].append(event)
    return hands


def views_of(stored):
    """Each hand as one of its players saw it, and then as a spectator did."""
    return [
        seen(events, viewer, id=number, decimals=number % 3)
        for number, events in enumerate(stored, 1)
        for viewer in (events[0]["players"][number % len(events[0]["players"])]["player"], None)
    ]


@cache
def every_stored_hand():
    """An evening may pass without its first game, so each also has a hand that is checked down."""
    evenings = [events for seed, game in enumerate(EVERY_GAME) for events in stored_hands(seed, game, 120)]
    return evenings + [_checked_down(game) for game in EVERY_GAME]


def _checked_down(game):
    driver = TableDriver("ABC", games=(game,)).deal()
    while hand := driver.table.live_hand:
        if hand.phase == "discard":
            driver.play(f"discard {hand.players[hand.turn].cards[0]}")
        else:
            driver.play(next(kind for kind in ("check", "call", "bring_in", "show") if kind in legal(hand).actions))
    return json.loads(json.dumps(driver.events))


@cache
def every_hand():
    return views_of(every_stored_hand())
