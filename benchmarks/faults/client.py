"""A player or a spectator that reconnects as the protocol asks, and records every message that it receives."""

import asyncio
import random
import re
import time
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

import orjson

from benchmarks import policy
from benchmarks.seeds import Seeds
from benchmarks.socket_client import SocketClient

THINK_SECONDS = 0.3
RETRY_SECONDS = 0.3
SILENCE_SECONDS = 3.0  # The server pings every two seconds.

_CARD = re.compile(rb'"([2-9TJQKA][cdhs])"')
_ids = count()


class SeenCards(NamedTuple):
    """The cards in one message, which tells of the versions from `since` on. A greeting also has the hand before."""

    since: int
    version: int
    is_greeting: bool
    cards: frozenset[str]


@dataclass
class Record:
    table: int
    player: str | None
    sent: dict[str, dict[str, Any]] = field(default_factory=dict)
    acknowledged: list[tuple[str, int | None]] = field(default_factory=list)  # A duplicate has no version.
    refused: set[str] = field(default_factory=set)
    frames: list[tuple[int, int, bytes]] = field(default_factory=list)  # Since, version, and events.
    seen_cards: list[SeenCards] = field(default_factory=list)


class Client:
    def __init__(self, urls: list[str], headers: dict[str, str], record: Record, rng: random.Random) -> None:
        self.urls, self.headers, self.record, self.rng = rng.sample(urls, len(urls)), headers, record, rng
        self.seeds = Seeds(record.table, record.player or "")
        self.view: dict[str, Any] = {}
        self.version = self.answered = self.latest_hand = 0
        self.unanswered: dict[str, dict[str, Any]] = {}
        self.websocket: SocketClient | None = None
        self.is_connected = self.sends_twice = False
        self.heard_at = self.stalled_until = self.deals_at = 0.0
        self.task = asyncio.create_task(self._stay_connected())

    def leave(self) -> None:
        self.task.cancel()
        self.cut()

    def cut(self) -> None:
        if self.websocket:
            self.websocket.drop()
        self.websocket, self.is_connected = None, False

    def stall(self, seconds: float) -> None:
        """Reads and sends nothing for this long, and then catches up."""
        if self.websocket:
            self.stalled_until = self.heard_at = time.monotonic() + seconds
            self.websocket.transport.pause_reading()
            asyncio.get_running_loop().call_later(seconds, self._unstall, self.websocket)

    def send(self, command: dict[str, Any]) -> None:
        command = command | {"id": f"c{next(_ids)}"}
        self.unanswered[command["id"]] = command
        if command["type"] != "seed":
            self.record.sent[command["id"]] = command
        self._transmit(command["id"])

    def on_close(self, code: int | None) -> None:
        self.websocket, self.is_connected = None, False

    def on_message(self, data: bytes) -> None:
        message, self.heard_at = orjson.loads(data), time.monotonic()
        if message["type"] == "hello":
            self.hello = data
            return
        is_back = False
        if message["type"] == "frame":
            is_back, self.is_connected = not self.is_connected, True
            if (deal_at := message["view"]["deal_at"]) != self.view.get("deal_at"):  # The site's clock may jump later.
                self.deals_at = self.heard_at + (deal_at - message["now"]) / 1000 if deal_at else 0
            self.view, self.version = message["view"], message["version"]
            self.record.frames.append((message["since"], self.version, orjson.dumps(message["events"])))
            if hand := self.view["hand"]:
                self.latest_hand = hand["number"]
            if is_back:
                data = self.hello + data
            self._respond(message, is_back=is_back)
        elif message["type"] in ("ack", "refused"):
            self._note_answer(message)
        if cards := frozenset(card.decode() for card in _CARD.findall(data)):
            self.record.seen_cards.append(SeenCards(message.get("since", self.version), self.version, is_back, cards))

    async def _stay_connected(self) -> None:
        while True:
            if self.websocket is None or time.monotonic() > self.heard_at + SILENCE_SECONDS:
                self.cut()
                self.urls.append(self.urls.pop(0))
                websocket, self.heard_at = SocketClient(self.urls[0], self.headers, self), time.monotonic()
                try:
                    await websocket.open()
                    self.websocket = websocket
                except OSError:
                    pass
            await asyncio.sleep(RETRY_SECONDS)

    def _unstall(self, websocket: SocketClient) -> None:
        if websocket is self.websocket:
            self.stalled_until = 0
            websocket.transport.resume_reading()
            for command_id in list(self.unanswered):
                self._transmit(command_id)

    def _transmit(self, command_id: str) -> None:
        command = self.unanswered.get(command_id)
        if command and self.websocket and self.is_connected and time.monotonic() >= self.stalled_until:
            for _ in range(2 if self.sends_twice else 1):
                self.websocket.send(command)

    def _note_answer(self, answer: dict[str, Any]) -> None:
        command_id, code = answer["id"], answer.get("code")
        if code in ("unavailable", "busy"):
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._transmit, command_id)
            return
        self.unanswered.pop(command_id, None)
        if command_id in self.record.sent:
            if code in (None, "duplicate"):
                self.record.acknowledged.append((command_id, answer.get("version")))
            else:
                self.record.refused.add(command_id)

    def _respond(self, frame: dict[str, Any], *, is_back: bool) -> None:
        view, me = self.view, self.view["me"]
        for command_id in list(self.unanswered) if is_back else ():
            self._transmit(command_id)
        if not me:
            return
        if seed := self.seeds.answer(frame, has_reconnected=is_back):
            self.send(seed)
        has_ended = any(event["type"] == "hand_end" for event in frame["events"])
        if has_ended and view["seats"][me["seat"]]["sitting_out"]:
            self.send({"type": "sit_in"})
        if has_ended and not view["settings"]["tournament"] and self.rng.random() < 0.1:
            self.send({"type": "top_up", "to": me["holding"] + 100})
        if me["legal"] and view["turn"]["id"] > self.answered:
            self.answered = view["turn"]["id"]
            for _ in range(2 if self.sends_twice else 1):  # A double tap: another id, and perhaps another action.
                pause = self.rng.uniform(0, THINK_SECONDS)
                asyncio.get_running_loop().call_later(pause, self.send, policy.act(view, self.rng))
