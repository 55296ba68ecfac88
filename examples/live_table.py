"""Seats a player at a live table, marked as a bot: `POKERSITE_TOKEN=... python -m examples.live_table SITE`.

It needs `pip install websockets`. Without `--table`, it opens a table with no pauses, and ends that game afterwards.
"""

import argparse
import json
import os
import pkgutil
import sys
import uuid
from collections.abc import Callable, Mapping
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

import engine

Json = dict[str, Any]
Player = Callable[[Json, list[Json]], Mapping[str, Any]]


def play(socket: ClientConnection, player: Player, hands: int) -> None:
    def send(kind: str, **fields: Any) -> None:
        socket.send(json.dumps({"type": kind, "id": uuid.uuid4().hex, **fields}))

    events: list[Json] = []
    answered, has_sat, asked_for_chips = None, False, False
    for message in map(json.loads, socket):
        if message["type"] == "hello":
            events = message["log"]
        elif message["type"] == "refused" and message["code"] != "stale":  # A turn is stale once its clock runs out.
            sys.exit(f"Refused: {message['message']}")
        if message["type"] != "frame":
            continue
        view, me = message["view"], message["view"]["me"]
        if view["closed"] or (has_sat and not me):
            return
        for event in message["events"]:
            events = [event] if event["type"] == "hand_start" else [*events, event]
            for mine in event["stacks"] if event["type"] == "hand_end" and me else ():
                if mine["seat"] == me["seat"]:
                    print(f"Hand {event['hand']}: {mine['stack']:,} chips", flush=True)
                    hands, asked_for_chips = hands - 1, False
        if hands <= 0:
            return
        if not me:  # The player is waiting for a seat.
            continue
        if not has_sat:
            has_sat = True
            send("prefer", bot=True)
        if me["legal"] and view["turn"]["id"] != answered:
            answered = view["turn"]["id"]
            send("act", hand=view["hand"]["number"], turn=answered, **player(*engine.from_frame(view, events)))
        elif view["seats"][me["seat"]]["sitting_out"] and not me["holding"] and not asked_for_chips:
            asked_for_chips, limits = True, view["settings"]
            send("top_up", to=min(max(100 * limits["big_blind"], limits["min_buy_in"]), limits["max_buy_in"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("--player", default="normal", help="a bot's level, or yours as module:name")
    parser.add_argument("--table", help="the link or key of a cash table")
    parser.add_argument("--game", default="holdem", help="at a new table")
    parser.add_argument("--bots", type=int, default=1, help="how many of the house's bots sit at a new table")
    parser.add_argument("--hands", type=int, default=20)
    options = parser.parse_args()
    if not (token := os.environ.get("POKERSITE_TOKEN", "").strip()):
        parser.error("set POKERSITE_TOKEN to an API token that can play")
    site, headers = options.site.rstrip("/"), {"Authorization": f"Bearer {token}"}
    player = pkgutil.resolve_name(options.player) if ":" in options.player else engine.bot(options.player)

    def post(path: str, **body: Any) -> Any:
        try:
            with urlopen(Request(f"{site}/api/v1/tables/{path}", json.dumps(body).encode(), headers)) as response:
                return json.load(response)
        except HTTPError as refusal:
            sys.exit(f"Refused: {json.load(refusal)['message']}")

    given = options.table and options.table.partition("#")[0].rstrip("/").rpartition("/")[2]
    key = given or post("", game=options.game, bots=options.bots, brisk=True)["key"]
    print(f"Watch at {site}/t/{key}/", flush=True)
    with connect(f"{site.replace('http', 'ws', 1)}/ws/v1/tables/{key}/", additional_headers=headers) as socket:
        post(f"{key}/join/")
        try:
            play(socket, player, options.hands)
        finally:
            post(f"{key}/commands/", type="leave" if given else "end_game")


if __name__ == "__main__":
    try:
        main()
    except (OSError, WebSocketException, engine.PokerError) as error:
        sys.exit(f"Stopped: {error}")
