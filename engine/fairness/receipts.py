"""Reading a receipt. Nothing in it is trusted: each field has its shape checked before any is hashed."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine import codec
from engine.cards import Cards
from engine.catalog import GAMES
from engine.errors import Malformed
from engine.fairness.scheme import FORMAT, Manifest, is_hash

MAX_NUMBER = 2**53 - 1  # The largest whole number that JavaScript holds exactly.

_STEP_FIELDS = {
    "deal": ("seat", "cards"),
    "hole": ("seat", "cards"),
    "show": ("seat", "cards"),
    "discarded": ("seat", "cards"),
    "board": ("cards", "run"),
    "rabbit": ("cards",),
    "fold": ("seat",),
    "draw": ("seat", "count"),
    "discard": ("seat", "count"),
    "reshuffle": (),
    "hand_start": (),
}


class Opening(NamedTuple):
    card: str
    slot: int
    salt: str


class Step(NamedTuple):
    """An event that bears on the cards."""

    type: str
    seat: int = -1
    cards: Cards = ()
    openings: tuple[Opening, ...] = ()
    count: int = 0  # type: ignore[assignment]
    run: int = 0


class DealtIn(NamedTuple):
    seat: int
    player: str


class Start(NamedTuple):
    hand: int
    game: str
    button: int | None
    players: tuple[DealtIn, ...]


class Witness(NamedTuple):
    digest: str | None = None
    seed: str | None = None


@dataclass(frozen=True)
class Receipt:
    manifest: Manifest
    digest: str
    slots: tuple[str, ...]
    cards: tuple[str, ...]
    seeds: tuple[str | None, ...]
    fingerprint: str
    seat: int | None
    events: tuple[Step, ...]  # After the first, which is `start` if it is a `hand_start`.
    start: Start | None = None
    witness: Witness | None = None


def read_receipt(text: str) -> Receipt:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed("bad_receipt", "It is not JSON.") from None
    return receipt_of(document)


def receipt_of(document: object) -> Receipt:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed("bad_receipt", f"Its format is not {FORMAT}.")
    fields = _pick(document, "manifest", "digest", "slots", "cards", "seeds", "fingerprint", "seat", "witness")
    events = document.get("events")
    if not isinstance(events, list) or not all(isinstance(event, dict) for event in events):
        raise Malformed("bad_receipt", "The field 'events' must be a list of objects.")
    if events and events[0].get("type") == "hand_start":
        fields["start"], events = _start(events[0]), events[1:]
    fields["events"] = [_step(event) for event in events if str(event.get("type")) in _STEP_FIELDS]
    try:
        receipt = codec.decode(Receipt, fields)
    except Malformed as error:
        raise Malformed("bad_receipt", error.message) from None
    _check_shapes(receipt)
    return receipt


def _pick(source: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: source[name] for name in names if name in source}


def _start(event: dict[str, Any]) -> dict[str, Any]:
    start = _pick(event, *Start._fields)
    if isinstance(players := start.get("players"), list):
        start["players"] = [_pick(each, *DealtIn._fields) if isinstance(each, dict) else each for each in players]
    return start


def _step(event: dict[str, Any]) -> dict[str, Any]:
    needed = _STEP_FIELDS[event["type"]]
    for name in needed:
        if name not in event:
            raise Malformed("bad_receipt", f"A {event['type']} event has no {name!r}.")
    return _pick(event, "type", *needed, *(["openings"] if "cards" in needed else []))


def _check_shapes(receipt: Receipt) -> None:
    """Fields are hashed with spaces between them, so one with a space in it could pass for two."""
    manifest = receipt.manifest
    hashes: dict[str, Sequence[str | None]] = {
        "manifest": [manifest.deck, *manifest.abandoned, *(seat.pledge for seat in manifest.seats)],
        "digest": [receipt.digest],
        "slots": receipt.slots,
        "cards": receipt.cards,
        "seeds": receipt.seeds,
        "witness": receipt.witness or (),
        "openings": [opening.salt for step in receipt.events for opening in step.openings],
    }
    for name, values in hashes.items():
        if not all(value is None or is_hash(value) for value in values):
            raise Malformed("bad_receipt", f"A hash, seed or salt in {name!r} is not 64 lower-case hex digits.")
    numbers = [manifest.table, manifest.hand, manifest.button or 0, *(seat.seat for seat in manifest.seats)]
    if not all(0 <= number <= MAX_NUMBER for number in numbers):
        raise Malformed("bad_receipt", "A number in the manifest is out of range.")
    if not all(re.fullmatch("[A-Za-z0-9_-]{1,64}", seat.player) for seat in manifest.seats):
        raise Malformed("bad_receipt", "A player in the manifest is not an id.")
    if manifest.game not in GAMES:
        raise Malformed("bad_receipt", "The manifest names a game that this release does not know.")
