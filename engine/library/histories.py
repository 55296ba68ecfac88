"""One hand as a viewer saw it, in plain sentences or in a format that the site exports."""

from datetime import UTC, datetime

from engine import codec
from engine.errors import Illegal, Malformed
from engine.events import NOBODY, Event, HandStartEvent
from engine.hand import Opening, Post, PostKind, Rules
from engine.history.narration import narrate_hand
from engine.history.played import PlayedHand, start_of
from engine.table import Settings

_EXPORTS = {"phh": "phh", "pokerstars": "pokerstars", "json": "ndjson"}
# The formats need a date, and a table has no clock. A fixed one lets a seeded hand's history repeat.
_DATE = datetime(2000, 1, 1, 12, tzinfo=UTC)


def write(seen: list[Event], viewer: str | None, format: str, settings: Settings) -> str:
    if format == "text":
        return "\n".join(narrate_hand(start_of(seen), seen)) if seen else ""
    if not isinstance(format, str) or format not in _EXPORTS:
        raise Malformed("unknown_format", f"The formats are text, {', '.join(_EXPORTS)}, and not {format!r:.40}.")
    if not seen:
        raise Illegal("no_hand", "No hand has been dealt yet.")
    if all(event["type"] != "hand_end" for event in seen):
        raise Illegal("hand_in_progress", f"Only a finished hand can be written as {format}.")

    from engine.history.export import FORMATS, Inexpressible  # Most programs never export, so they need not load it.

    try:
        return FORMATS[_EXPORTS[format]].write(_played(seen, viewer, settings))
    except Inexpressible as refusal:
        raise Illegal("inexpressible", refusal.reason) from None


def _played(seen: list[Event], viewer: str | None, settings: Settings) -> PlayedHand:
    """A table keeps no opening. Only the blinds and the ante can have changed since, and the events tell both."""
    start = start_of(seen)
    settings = settings.changed({"small_blind": start["small_blind"], "big_blind": start["big_blind"]})
    rules = settings.rules(f"{start['game']}:{start['limit']}", bomb_pot=start["bomb_pot"])
    opening = codec.encode(Opening(rules, (), _posts(start, seen, rules), None))
    return PlayedHand(
        id=start["hand"],
        table_id=1,
        table_name="Table",
        decimals=0,
        started_at=_DATE,
        ended_at=_DATE,
        events=[{"type": "opening", "audience": NOBODY, "opening": opening}, *seen],
        # A resampled table has forgotten the cards that others held in earlier hands.
        viewer=viewer if any(event["audience"] for event in seen) else None,
    )


def _posts(start: HandStartEvent, seen: list[Event], rules: Rules) -> tuple[Post, ...]:
    """The forced bets at their full size, with the blinds of players whose ante took all their chips."""
    indexes = {player["seat"]: index for index, player in enumerate(start["players"])}
    made = [Post(event["kind"], indexes[event["seat"]], event["amount"]) for event in seen if event["type"] == "post"]
    ante = max([post.amount for post in made if post.kind == "ante"], default=0)
    posts = [Post("ante", index, ante) for index in indexes.values() if ante]
    if rules.bomb_pot or not rules.game.has_blinds:
        return tuple(posts)
    small, big, is_heads_up = start["small_blind"], start["big_blind"], len(indexes) == 2
    presumed = int(not is_heads_up and start["players"][1]["stack"] <= ante)
    big_blind = next((post.player for post in made if post.kind == "big_blind"), presumed)
    if big_blind or is_heads_up:
        posts.append(Post("small_blind", (big_blind - 1) % len(indexes), small))
    posts.append(Post("big_blind", big_blind, big))
    sizes: dict[PostKind, int] = {"straddle": 2 * big, "entry_blind": big, "dead_blind": small}
    others = [post for post in made if post.kind not in ("ante", "small_blind", "big_blind")]
    return (*posts, *[Post(kind, index, sizes.get(kind, amount)) for kind, index, amount in others])
