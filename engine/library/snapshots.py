"""A position as JSON text, sealed so that any change to it is noticed."""

import hmac
import json
from dataclasses import dataclass
from typing import Any

from engine import codec
from engine.errors import BrokenInvariant, Malformed
from engine.history.played import start_of
from engine.library import histories, views
from engine.library.chosen_cards import Choice
from engine.library.position import Log, Position
from engine.table import TableState, audit
from engine.wording import without_words

MAX_TEXT = 20_000_000


@codec.stored()
@dataclass(frozen=True, repr=False)
class StoredPosition:
    table: TableState
    seed: str | None = None
    levels: tuple[tuple[int, ...], ...] = ()
    choices: tuple[Choice, ...] = ()
    hands: tuple[Log, ...] = ()


def write(position: Position, key: str | bytes) -> str:
    hands = tuple([tuple(views.with_players(events, events)) for events in position.hands])
    data = codec.dump(StoredPosition(position.table, position.seed, position.levels, position.choices, hands))
    return json.dumps(data | {"seal": _seal(data, key)}, separators=(",", ":"))


def read(text: str | bytes, key: str | bytes) -> Position:
    data = _parse(text)
    seal = data.pop("seal")
    if not hmac.compare_digest(ascii(seal), ascii(_seal(data, key))):
        raise Malformed("bad_snapshot", "This snapshot has been changed since it was made, or the key is not its own.")
    stored = codec.load(StoredPosition, data)
    *earlier, latest = stored.hands or [()]
    position = Position(
        stored.table, stored.table.hand, 0, stored.seed, stored.levels, stored.choices, tuple(earlier), latest
    )
    # Without a key anyone can make a seal, so the sealed data is checked too.
    try:
        _check(position)
    except Exception:  # The rest of the engine trusts its state, so a forged one can fail in any way.
        raise Malformed("bad_snapshot", "This snapshot is damaged: its chips, cards or seats do not add up.") from None
    return position


def _check(position: Position) -> None:
    audit(position.table, position.table, ())
    views.view(position, position.turn)
    histories.write(views.hand_events(position, None, None), None, "text", position.table.settings)
    for events in position.hands:
        without_words(events)
        views.events(events, events)
    if hand := position.live_hand:
        named = [(each["seat"], each["player"]) for each in start_of(position.latest)["players"]]
        if named != [(player.seat, player.id) for player in hand.players]:
            raise BrokenInvariant("The hand's events name other players.")


def _parse(text: object) -> dict[str, Any]:
    if not isinstance(text, str | bytes) or len(text) > MAX_TEXT:
        raise Malformed("bad_snapshot", f"A snapshot is JSON text of at most {MAX_TEXT:,} characters.")
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise Malformed("bad_snapshot", "This snapshot is not valid JSON. It may have been cut short.") from None
    if not isinstance(data, dict) or "seal" not in data:
        raise Malformed("bad_snapshot", "This JSON did not come from Table.snapshot().")
    return data


def _seal(data: dict[str, Any], key: object) -> str:
    """The seal covers the values and not the text, so a snapshot may be reformatted or kept in a JSON column."""
    if not isinstance(key, str | bytes):
        raise Malformed("bad_key", "A snapshot's key is text or bytes.")
    secret = key.encode() if isinstance(key, str) else key
    return hmac.new(secret, json.dumps(data, sort_keys=True).encode(), "sha256").hexdigest()
