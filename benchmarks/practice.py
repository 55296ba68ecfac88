"""How many hands an hour one quick player gets against the house's bots, on a real site, through its socket."""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from functools import partial
from typing import Any, get_args

import orjson
from websockets.sync.client import ClientConnection, connect

from benchmarks.options import within
from benchmarks.seeds import Seeds
from benchmarks.throwaway import throwaway_site
from engine import bots
from engine.table.state import BotLevel


@dataclass
class Tally:
    """It runs from the first deal to the last, so it holds whole hands only."""

    hands: int = 0
    seconds: float = 0
    decisions: int = 0
    seeded: int = 0  # Hands whose shuffle took the player's seed.


class QuickPlayer:
    """Decides as a house bot would, after a pause, and takes part in every shuffle as a browser does."""

    def __init__(self, socket: ClientConnection, seeds: Seeds, think: float) -> None:
        self.socket, self.seeds, self.think = socket, seeds, think
        self.rng = random.Random()
        self.answered = self.sent = self.decisions = self.seeded = 0

    def play(self, seconds: float) -> Tally:
        tally, began, is_first = Tally(), 0.0, True
        while tally.seconds < seconds:
            frame = orjson.loads(self.socket.recv(timeout=60))
            if frame["type"] != "frame":
                continue
            if offer := self.seeds.answer(frame, has_reconnected=is_first):
                self.send(offer)
            is_first = False
            for event in frame["events"]:
                if event["type"] == "hand_start" and began:
                    tally = Tally(tally.hands + 1, time.monotonic() - began, self.decisions, self.seeded)
                elif event["type"] == "hand_start":
                    began = time.monotonic()
                elif event["type"] == "shuffle":
                    self.seeded += any(event["seeds"])
            self.answer(frame["view"], is_counted=bool(began))
        return tally

    def answer(self, view: Any, *, is_counted: bool) -> None:
        seat = view["seats"][view["me"]["seat"]]
        if view["me"]["legal"] and view["turn"]["id"] != self.answered:
            self.answered, self.decisions = view["turn"]["id"], self.decisions + is_counted
            ready_at = time.monotonic() + self.think
            action, amount, _ = bots.decide(view, self.rng)
            time.sleep(max(ready_at - time.monotonic(), 0))
            turn = {"hand": view["hand"]["number"], "turn": self.answered}
            self.send({"type": "act", **turn, "action": action, "amount": amount})
        elif seat["sitting_out"] and not seat["stack"]:
            time.sleep(self.think)
            self.send({"type": "top_up", "to": 100 * view["settings"]["big_blind"]})

    def send(self, command: dict[str, Any]) -> None:
        self.sent += 1
        self.socket.send(orjson.dumps(command | {"id": f"{id(self)}-{self.sent}"}).decode())


def measure(url: str, level: BotLevel, seconds: float, think: float, player: Any) -> Tally:
    from tables.home_games.actions.opening import open_practice_table  # Django is set up once the site has started.

    table = open_practice_table(player.player, level)
    address = f"{url.replace('http', 'ws')}/ws/v1/tables/{table.key}/"
    with connect(address, additional_headers=player.headers | {"Origin": url}, proxy=None) as socket:
        return QuickPlayer(socket, Seeds(table.pk, player.player.person.id), think).play(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.practice", description=__doc__)
    parser.add_argument("--seconds", type=within(float, 1, 3600), default=80, help="how long to play (default: 80)")
    parser.add_argument("--tables", type=within(int, 1, 50), default=12, help="each has one player (default: 12)")
    parser.add_argument("--think", type=within(float, 0, 15), default=1, help="seconds a decision (default: 1)")
    parser.add_argument(
        "--bots", choices=get_args(BotLevel), default="normal", help="how well the bots play (default: normal)"
    )
    options = parser.parse_args()
    with throwaway_site() as site, ThreadPoolExecutor(options.tables) as threads:
        from benchmarks.people import guests

        play = partial(measure, site.url, options.bots, options.seconds, options.think)
        tallies = list(threads.map(play, guests(options.tables)))
    hands, seconds, decisions, seeded = map(sum, zip(*map(astuple, tallies), strict=True))
    rates = [3600 * tally.hands / tally.seconds for tally in tallies]
    print(f"{3600 * hands / seconds:,.0f} hands an hour at a table, from {min(rates):,.0f} to {max(rates):,.0f}")
    print(f"{hands} hands, of which {seeded} were shuffled with the player's seed")
    print(f"A hand took {seconds / hands:.2f} s, and {decisions / hands:.2f} decisions of {options.think:g} s each")


if __name__ == "__main__":
    main()
