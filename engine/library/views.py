"""What the library gives one viewer. It passes the table's own filters, and is a copy that callers may change."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine import hand as hands
from engine.cards import UNKNOWN
from engine.errors import Illegal
from engine.events import Event, seen_by
from engine.hand import Hand
from engine.hand.payout import award_view
from engine.history.played import start_of
from engine.library.position import HANDS_KEPT, Position
from engine.table import TableState
from engine.table.view import hand_names, legal_view, public_cards
from engine.table.view_types import LegalView

# The library's views and events have other keys than the site's. docs/engine.md lists them.
View = dict[str, Any]
SeenEvent = dict[str, Any]


def view(position: Position, viewer: str | None) -> View:
    """Like the site's view, it is built up from what may be seen. It has names in place of seat numbers."""
    table, hand, live, turn = position.base, position.hand, position.live_hand, position.turn
    settings = table.settings
    rules = hand.rules if hand else settings.rules(table.game)
    return {
        "game": rules.game.key,
        "limit": rules.limit,
        "blinds": [settings.small_blind, settings.big_blind],
        "ante": settings.ante_for(rules),
        "hand": table.hand_number,
        "street": rules.game.streets[live.street].name if live else None,
        "button": table.positions.button if table.positions and rules.game.has_blinds else None,
        "boards": [*map(list, hand.boards)] if hand else [[]],
        "pot": hand.pot_total if hand else 0,
        "pots": _pots(live) if live else [],
        "players": _players(table, hand, viewer),
        "turn": turn,
        "legal": _legal(live) if live and turn == viewer else None,
        "awards": _awards(hand) if hand and hand.awards else [],
    }


def events(seen: Iterable[Event], hand: Sequence[Event]) -> list[SeenEvent]:
    """Copies with lists in place of tuples, no audience, and the name of each seat's player."""
    copies = with_players(seen, hand)
    for event in copies:
        del event["audience"]
        if "cards" in event:
            event["cards"] = [*event["cards"]]
        elif "hand" in event:
            key = "players" if event["type"] == "hand_start" else "stacks"
            event[key] = [*map(dict.copy, event[key])]
        elif "settings" in event:
            event["settings"] = dict(event["settings"])
    return copies


def with_players(happened: Iterable[Any], hand: Sequence[Event]) -> list[Any]:
    """Copies that name each seat's player. `hand` is the events of the hand in which they happened."""
    names, copies = _names(hand), [*map(dict.copy, happened)]
    for event in copies:
        if "seat" in event and "player" not in event:
            event["player"] = names[event["seat"]]
    return copies


def hand_events(position: Position, viewer: str | None, number: int | None) -> list[Event]:
    """What the viewer saw of the hand of that number, or of the latest. These events are not copies."""
    happened = position.latest if number is None else _numbered(position, number)
    if happened and viewer is not None and viewer not in _names(happened).values():
        position.seat_of(viewer)
    return seen_by(viewer, happened)


def _names(hand: Sequence[Event]) -> dict[int, str]:
    return {player["seat"]: player["player"] for player in start_of(hand)["players"]} if hand else {}


def _numbered(position: Position, number: int) -> tuple[Event, ...]:
    latest, kept = position.base.hand_number, position.hands
    if not 0 <= latest - number < len(kept):
        held = f"hands {latest - len(kept) + 1} to {latest}" if kept else "none yet"
        raise Illegal("no_such_hand", f"A table keeps its last {HANDS_KEPT} hands, and this one has {held}.")
    return kept[number - latest - 1]


def _players(table: TableState, hand: Hand | None, viewer: str | None) -> dict[str, View]:
    is_live = hand is not None and hand.phase != "over"
    indexes = {player.seat: index for index, player in enumerate(hand.players)} if hand else {}
    players = {}
    for number, seat in enumerate(table.seats):
        if seat is None:
            continue
        if hand is None or number not in indexes or (player := hand.players[indexes[number]]).id != seat.player:
            players[seat.player] = _not_dealt_in(number, seat.stack)
            continue
        is_in = not player.folded and indexes[number] not in hand.mucked
        cards = player.cards if player.id == viewer else public_cards(player, is_in)
        is_known = cards and UNKNOWN not in cards and not player.folded
        players[seat.player] = {
            "seat": number,
            "stack": player.stack if is_live else seat.stack,
            "bet": player.bet,
            "cards": [*cards],
            "up": [*player.up] if is_in else [],
            "hand_names": hand_names(hand, player) if is_known else [],
            "drew": [*player.drew],
            "in_hand": is_in,
            "all_in": is_live and is_in and not player.stack,
        }
    return players


def _not_dealt_in(number: int, stack: int) -> View:
    return {
        "seat": number,
        "stack": stack,
        "bet": 0,
        "cards": [],
        "up": [],
        "hand_names": [],
        "drew": [],
        "in_hand": False,
        "all_in": False,
    }


def _pots(hand: Hand) -> list[View]:
    players = hand.players
    return [{"amount": pot.amount, "players": [players[i].id for i in pot.contenders]} for pot in hands.pots(hand)]


def _legal(hand: Hand) -> LegalView:
    legal = legal_view(hand)
    legal["actions"] = [*legal["actions"]]
    return legal


def _awards(hand: Hand) -> list[View]:
    return [
        {**award_view(hand, award), "cards": [*award.cards], "player": hand.players[award.player].id}
        for award in hand.awards
    ]
