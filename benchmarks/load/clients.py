"""The people at one table."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import orjson

from benchmarks import policy
from benchmarks.load.tally import Tally
from benchmarks.seeds import Seeds
from benchmarks.wire import Wire

SEATS = 6
STACK = 10_000
LONGEST_THINK = 8  # Times the mean.

_ids = count()


@dataclass
class Sent:
    """An action that some of the six have yet to see."""

    turn: int
    due: float
    unseen: set[int] = field(default_factory=lambda: set(range(SEATS)))


class Party:
    def __init__(self, url: str, headers: list[dict[str, str]], tally: Tally, think: float, seed: int) -> None:
        self.url, self.tally, self.think = url, tally, think
        self.rng = random.Random(seed)
        self.players = [Player(self, each, seat) for seat, each in enumerate(headers)]
        self.sent: list[Sent] = []
        self.is_playing = self.is_disturbed = False
        # Tables that all began together would end their hands together, or not at all in a short run.
        self.head_start = self.rng.randrange(20)

    def play(self) -> None:
        self.is_playing = True
        for player in self.players:
            player.take_turn()

    def pause(self) -> float:
        self.head_start -= 1
        if self.head_start >= 0 or not self.think:
            return 0
        return self.think * min(self.rng.expovariate(1), LONGEST_THINK)

    def seen(self, seat: int, turn: int | None) -> None:
        for sent in [sent for sent in self.sent if turn is None or turn > sent.turn]:
            sent.unseen.discard(seat)
            if not sent.unseen:
                self.sent.remove(sent)
                latencies = self.tally.disturbed_latencies if self.is_disturbed else self.tally.latencies
                latencies.append(1000 * (time.perf_counter() - sent.due))


class Spectator:
    def __init__(self, party: Party, headers: dict[str, str]) -> None:
        self.party, self.headers, self.tally = party, headers, party.tally
        self.is_in = asyncio.Event()

    async def connect(self) -> None:
        """Returns once it has the table's present state."""
        self.is_in.clear()
        self.wire = Wire(self.party.url, self.headers, self)
        await self.wire.open()
        await self.is_in.wait()

    def hear(self, data: bytes) -> None:
        if not self.is_in.is_set() and orjson.loads(data)["type"] == "frame":
            self.is_in.set()

    def cut_off(self, code: int | None) -> None:
        self.tally.errors[f"closed with {code}"] += 1
        self.is_in.clear()
        asyncio.get_running_loop().call_later(1, self._come_back)

    def _come_back(self) -> None:
        self.returning = asyncio.create_task(self.connect())


class Player(Spectator):
    def __init__(self, party: Party, headers: dict[str, str], seat: int) -> None:
        super().__init__(party, headers)
        self.seat = seat
        self.view: dict[str, Any] = {"turn": None, "deal_at": None}
        self.version = self.answered = 0
        self.unanswered: dict[str, dict[str, Any]] = {}
        self.is_served = asyncio.Event()
        self.seeds: Seeds | None = None
        self.sample = b""  # A frame that gave it the turn.

    async def sit(self) -> None:
        self.send({"type": "sit", "amount": STACK, "seat": self.seat})
        assert self.seeds is not None
        self.send(self.seeds.pledge())
        await self.is_served.wait()

    def send(self, command: dict[str, Any]) -> None:
        command["id"] = f"c{next(_ids)}"
        self.unanswered[command["id"]] = command
        self.is_served.clear()
        if self.is_in.is_set():
            self.wire.send(command)

    def hear(self, data: bytes) -> None:
        message = orjson.loads(data)
        if message["type"] == "frame":
            self._see(message, data)
        elif message["type"] == "hello":
            self.seeds = self.seeds or Seeds(message["table"]["id"], message["you"]["id"])
        elif message["type"] in ("ack", "refused"):
            self.unanswered.pop(message["id"], None)
            if message["type"] == "refused" and not (message["code"] == "duplicate" and self.party.is_disturbed):
                self.tally.errors[f"refused as {message['code']}"] += 1
            if not self.unanswered:
                self.is_served.set()

    def take_turn(self) -> None:
        turn = self.view["turn"]
        if turn and turn["seat"] == self.seat and turn["id"] > self.answered and self.party.is_playing:
            self.answered = turn["id"]
            command, pause = policy.act(self.view, self.party.rng), self.party.pause()
            due = time.perf_counter() + pause
            if pause:
                asyncio.get_running_loop().call_later(pause, self._act, command, due)
            else:
                self._act(command, due)

    def _act(self, command: dict[str, Any], due: float) -> None:
        if self.party.is_playing:
            self.party.sent.append(Sent(command["turn"], due))
            self.send(command)

    def _see(self, frame: dict[str, Any], data: bytes) -> None:
        deal_at, view = self.view["deal_at"], frame["view"]
        self.view = view
        self.party.seen(self.seat, view["turn"] and view["turn"]["id"])
        if is_back := not self.is_in.is_set():
            self.is_in.set()
            for command in self.unanswered.values():
                self.wire.send(command)
        elif frame["since"] != self.version:
            self.tally.errors["a gap in the frames"] += 1
        if self.seeds and view["me"] and (seed := self.seeds.answer(frame, has_reconnected=is_back)):
            self.send(seed)
        self.version = frame["version"]
        self.tally.frames += 1
        self.tally.frame_bytes += len(data)
        if view["turn"] and view["turn"]["seat"] == self.seat:
            self.sample = data
        for event in frame["events"]:
            self._note(event["type"], deal_at)
            if event["type"] == "shuffle" and self.seat == 0:
                self.tally.missing_seeds += event["seeds"].count(None)
        self.take_turn()

    def _note(self, event: str, deal_at: int | None) -> None:
        if event == "hand_end" and self.view["me"]["holding"] < STACK // 2:
            self.send({"type": "top_up", "to": STACK})
        if self.seat == 0:
            self.tally.hands += event == "hand_end"
            if event == "timeout":
                self.tally.errors["timed out"] += 1
            if event in ("hand_start", "board") and deal_at and not self.party.is_disturbed:
                self.tally.timer_lags.append(1000 * time.time() - deal_at)
