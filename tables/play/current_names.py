"""Stored events name players as they were called then. Readers get the names that the players have now.

That is how a deleted player's name disappears from old hands and logs, which are never rewritten.
"""

from collections.abc import Iterable
from typing import Any

from tables.models import Player


def put_current_names(entries: Iterable[tuple[int | None, list[Any]]]) -> None:
    """Changes the events in place, with one query. An entry is the id of its sender, if known, and its events."""
    with_id: list[tuple[dict[str, Any], str, int]] = []
    without_id: list[tuple[dict[str, Any], str]] = []
    for sender, events in entries:
        for event in events:
            kind = event["type"]
            if kind == "hand_start":
                with_id += [(dealt, "name", int(dealt["player"])) for dealt in event["players"]]
            elif kind == "next_game":
                without_id.append((event, "name"))
            elif "player" in event:
                with_id.append((event, "name", int(event["player"])))
            if kind == "host" and event["by"]:
                if sender:
                    with_id.append((event, "by", sender))
                else:
                    without_id.append((event, "by"))
    if not with_id:
        return
    names = dict(Player.objects.filter(pk__in={player for _, _, player in with_id}).values_list("pk", "username"))
    renamed = {holder[key]: names[player] for holder, key, player in with_id}
    for holder, key, player in with_id:
        holder[key] = names[player]
    for holder, key in without_id:  # Such a name belongs to somebody whom another event names with their id.
        holder[key] = renamed.get(holder[key], holder[key])
