"""A client's side of protocol 2, as docs/protocol.md describes it."""

from typing import Any


def frame_after(frame: dict[str, Any], change: dict[str, Any]) -> dict[str, Any]:
    """Turns a `change` into the frame that it stands for. The view of the earlier `frame` is changed in place."""
    view = _with_difference(frame["view"], change["view"])
    if "me" in change:
        view["me"] = _with_difference(view["me"], change["me"])
    events = change["events"]
    for place, event in change.get("own_events", ()):
        events.insert(place, event)
    versions = {"since": frame["version"], "version": change["version"]}
    return {"type": "frame", "now": change["now"], **versions, "events": events, "view": view}


def _with_difference(old: Any, difference: Any) -> Any:
    if type(difference) is not dict or type(old) not in (dict, list):
        return difference
    is_list = type(old) is list
    for key, part in difference.items():
        place = int(key) if is_list else key
        old[place] = _with_difference(old[place], part) if type(part) is dict else part
    return old
