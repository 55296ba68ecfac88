"""A hand's events in plain sentences, for the library, the replay command and the admin."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.amounts import format_chips
from engine.cards import UNKNOWN
from engine.events import AwardEvent, Event, HandStartEvent

_POSTS = {
    "ante": "an ante of",
    "small_blind": "the small blind,",
    "big_blind": "the big blind,",
    "straddle": "a straddle of",
    "entry_blind": "a blind of",
    "dead_blind": "a dead blind of",
    "big_blind_ante": "the ante,",
}

_SENTENCES = {
    "street": "-- {street}",
    "post": "{name} posts {kind} {amount}{all_in}",
    "deal": "{name} is dealt {cards}",
    "hole": "{name} is dealt {cards}",
    "bring_in": "{name} brings in for {amount}{all_in}",
    "fold": "{name} folds",
    "check": "{name} checks",
    "call": "{name} calls {amount}{all_in}",
    "bet": "{name} bets {to}{all_in}",
    "raise": "{name} raises to {to}{all_in}",
    "draw": "{name} draws {count}",
    "discard": "{name} discards {count}",
    "discarded": "{name} throws away {cards}",
    "reshuffle": "The discards are reshuffled",
    "uncalled": "{amount} uncalled goes back to {name}",
    "run_once": "{name} wants to run it once",
    "run_twice": "{name} wants to run it twice",
    "board": "Board: {cards}",
    "showdown": "-- Showdown",
    "show": "{name} shows {cards}",
    "muck": "{name} mucks",
    "award": "{name} wins {amount}",
    "rake": "The rake is {amount}",
    "bounty": "{name} collects a seven-deuce bounty of {amount} from {payer}",
    "rabbit": "{name} hunts the rabbit: {cards}",
    "timeout": "{name} runs out of time",
}


def narrate_hand(start: HandStartEvent, events: Iterable[Event]) -> list[str]:
    """The game and the stacks, and then the play. Pass only the events that the reader may see."""
    lines = [f"Hand {start['hand']}: {start['title']}, {start['small_blind']:,}/{start['big_blind']:,}"]
    for player in sorted(start["players"], key=lambda player: player["seat"]):
        button = " and the button" if player["seat"] == start["button"] else ""
        lines.append(f"{player['name']} has {player['stack']:,}{button}")
    return lines + narrate(events, {player["seat"]: player["name"] for player in start["players"]})


def narrate(events: Iterable[Event], names: Mapping[int, str], decimals: int = 0) -> list[str]:
    """`names` are by seat. Pass only the events that the reader may see."""
    events = list(events)
    side_pots = any(event["type"] == "award" and event["pot"] for event in events)
    lines = []
    for event, following in zip(events, [*events[1:], None], strict=False):
        sentence = _SENTENCES.get(event["type"], "")
        match event["type"]:
            case "deal" if following and following["type"] == "hole":
                continue  # The next event names all of the cards.
            case "deal" | "hole" | "discarded" if set(event["cards"]) <= {UNKNOWN}:
                continue
            case "draw" if not event["count"]:
                sentence = "{name} stands pat"
        if sentence:
            line = sentence.format_map(_facts(event, names, decimals))
            lines.append(line + _award_details(event, side_pots) if event["type"] == "award" else line)
    return lines


def _facts(event: Mapping[str, Any], names: Mapping[int, str], decimals: int) -> dict[str, object]:
    return {
        "street": event.get("name", "").capitalize(),
        "name": names.get(event.get("seat", -1)),
        "payer": names.get(event.get("payer", -1)),
        "kind": _POSTS.get(event.get("kind", "")),
        "amount": format_chips(event.get("amount", 0), decimals),
        "to": format_chips(event.get("to", 0), decimals),
        "cards": " ".join(event.get("cards", ())),
        "count": event.get("count"),
        "all_in": " and is all-in" if event.get("all_in") else "",
    }


def _award_details(award: AwardEvent, side_pots: bool) -> str:
    details, share, description = "", award["share"], award["description"] or ""
    if side_pots:
        details += f" from side pot {award['pot']}" if award["pot"] else " from the main pot"
    if award["run"]:
        details += " on the second board"
    if share and share != "high" and share not in description.lower():
        details += f" for the {share}"
    return f"{details} with {description}" if description else details
