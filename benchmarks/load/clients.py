"""The clients at one table: six players, and any spectators."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import orjson

from benchmarks import policy
from benchmarks.changes import frame_after
from benchmarks.load.measurements import Measurements
from benchmarks.seeds import Seeds
from benchmarks.socket_client import SocketClient

SEATS = 6
STACK = 10_000
LONGEST_THINK = 8  # As a multiple of the mean pause.

_ids = count()


@dataclass
class Sent:
    """An action that has not yet reached all six players."""

    turn: int
    due: float
    unseen: set[int] = field(default_factory=lambda: set(range(SEATS)))


class ClientGroup:
    def __init__(
        self, url: str, headers: list[dict[str, str]], measured: Measurements, think: float, seed: int
    ) -> None:
        self.url, self.measured, self.think = url, measured, think
        self.rng = random.Random(seed)
        self.players = [Player(self, each, seat) for seat, each in enumerate(headers)]
        self.sent: list[Sent] = []
        self.is_playing = self.is_disturbed = False

    def play(self) -> None:
        self.is_playing = True
        for player in self.players:
            player.take_turn()

    def pause(self) -> float:
        return self.think and self.think * min(self.rng.expovariate(1), LONGEST_THINK)

    def seen(self, seat: int, turn: int | None) -> None:
        for sent in self.sent.copy():
            if turn is None or turn > sent.turn:
                sent.unseen.discard(seat)
            if not sent.unseen:
                self.sent.remove(sent)
                latencies = self.measured.disturbed_latencies if self.is_disturbed else self.measured.latencies
                latencies.append(1000 * (time.perf_counter() - sent.due))


class Spectator:
    def __init__(self, group: ClientGroup, headers: dict[str, str]) -> None:
        self.group, self.headers, self.measured = group, headers, group.measured
        self.is_connected = asyncio.Event()

    async def connect(self) -> None:
        """Returns once it has the table's present state."""
        self.is_connected.clear()
        self.websocket = SocketClient(self.group.url, self.headers, self)
        await self.websocket.open()
        await self.is_connected.wait()

    def on_message(self, data: bytes) -> None:
        if not self.is_connected.is_set() and orjson.loads(data)["type"] == "frame":
            self.is_connected.set()

    def on_close(self, code: int | None) -> None:
        self.measured.errors[f"closed with {code}"] += 1
        self.is_connected.clear()
        asyncio.get_running_loop().call_later(1, self._come_back)

    def _come_back(self) -> None:
        self.returning = asyncio.create_task(self.connect())


class Player(Spectator):
    def __init__(self, group: ClientGroup, headers: dict[str, str], seat: int) -> None:
        super().__init__(group, headers)
        self.seat = seat
        self.frame: dict[str, Any] = {"version": 0}
        self.view: dict[str, Any] = {"turn": None}
        self.deal_at: int | None = None
        self.answered = 0
        self.unanswered: dict[str, dict[str, Any]] = {}
        self.has_all_answers = asyncio.Event()
        self.seeds: Seeds | None = None
        self.sample = b""  # A view that gave it the turn.

    async def arrive(self) -> None:
        await self.connect()
        assert self.seeds is not None
        self.send(self.seeds.pledge())
        await self.has_all_answers.wait()

    def send(self, command: dict[str, Any]) -> None:
        command["id"] = f"c{next(_ids)}"
        self.unanswered[command["id"]] = command
        self.has_all_answers.clear()
        if self.is_connected.is_set():
            self.websocket.send(command)

    def on_message(self, data: bytes) -> None:
        message = orjson.loads(data)
        if message["type"] == "change":
            self._see(frame_after(self.frame, message), len(data))
        elif message["type"] == "frame":
            self._see(message, len(data))
        elif message["type"] == "hello":
            self.seeds = self.seeds or Seeds(message["table"]["id"], message["you"]["id"])
        elif message["type"] in ("ack", "refused"):
            self.unanswered.pop(message["id"], None)
            if message["type"] == "refused" and not (message["code"] == "duplicate" and self.group.is_disturbed):
                self.measured.errors[f"refused as {message['code']}"] += 1
            if not self.unanswered:
                self.has_all_answers.set()

    def take_turn(self) -> None:
        turn = self.view["turn"]
        if turn and turn["seat"] == self.seat and turn["id"] > self.answered and self.group.is_playing:
            self.answered = turn["id"]
            command, pause = policy.act(self.view, self.group.rng), self.group.pause()
            due = time.perf_counter() + pause
            if pause:
                asyncio.get_running_loop().call_later(pause, self._act, command, due)
            else:
                self._act(command, due)

    def _act(self, command: dict[str, Any], due: float) -> None:
        if self.group.is_playing:
            self.group.sent.append(Sent(command["turn"], due))
            self.send(command)

    def _see(self, frame: dict[str, Any], text_size: int) -> None:
        deal_at, view = self.deal_at, frame["view"]
        self.view, self.deal_at = view, view["deal_at"]
        self.group.seen(self.seat, view["turn"] and view["turn"]["id"])
        if is_back := not self.is_connected.is_set():
            self.is_connected.set()
            for command in self.unanswered.values():
                self.websocket.send(command)
        elif frame["since"] != self.frame["version"]:
            self.measured.errors["a gap in the frames"] += 1
        if self.seeds and view["me"] and (seed := self.seeds.answer(frame, has_reconnected=is_back)):
            self.send(seed)
        self.frame = frame
        self.measured.frames += 1
        self.measured.frame_bytes += self.websocket.size_as_sent
        self.measured.frame_text_bytes += text_size
        if not self.sample and view["turn"] and view["turn"]["seat"] == self.seat:
            self.sample = orjson.dumps(view)
        for event in frame["events"]:
            if event["type"] == "hand_end" and view["me"]["holding"] < STACK // 2:
                self.send({"type": "top_up", "to": STACK})
            if self.seat == 0:
                self._count(event, deal_at)
        self.take_turn()

    def _count(self, event: dict[str, Any], deal_at: int | None) -> None:
        match event["type"]:
            case "hand_end":
                self.measured.hands += 1
            case "timeout":
                self.measured.errors["timed out"] += 1
            case "shuffle":
                self.measured.missing_seeds += event["seeds"].count(None)
            case "hand_start" | "board" if deal_at and not self.group.is_disturbed:
                self.measured.timer_lags.append(1000 * time.time() - deal_at)
