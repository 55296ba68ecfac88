"""A client of the socket protocol, as a program would write one."""

import copy
import json
from itertools import count

from websockets.sync.client import connect

from benchmarks.changes import frame_after

PATIENCE = 60

_ids = count()


class Socket:
    def __init__(self, url, key, cookie="", token=None, path=None, protocol=1, **options):
        address = url.replace("http", "ws", 1) + (path or f"/ws/v{protocol}/tables/{key}/")
        headers = {"Cookie": cookie} | ({"Authorization": f"Bearer {token}"} if token else {})
        self.connection = connect(
            address, additional_headers=headers, proxy=None, max_queue=None, **options
        ).__enter__()
        self.received, self.changes = [], 0
        self.view = self.version = None

    def greeted(self):
        self.hello = self.next("hello")
        self.next("frame")
        return self

    def read(self):
        message = json.loads(self.connection.recv(PATIENCE))
        if message["type"] == "change":
            self.changes += 1
            message = frame_after({"version": self.version, "view": copy.deepcopy(self.view)}, message)
        self.received.append(message)
        if message["type"] == "frame":
            self.view, self.version = message["view"], message["version"]
        return message

    def next(self, *types):
        for _ in range(PATIENCE * 10):
            if (message := self.read())["type"] in types:
                return message
        raise AssertionError(f"no {types} came")

    def until(self, condition):
        """Reads on until the view meets the condition."""
        pings = 0
        while not condition(self.view):
            pings += self.read()["type"] == "ping"
            assert pings < PATIENCE, "the view never met the condition"
        return self.view

    def send_raw(self, message):
        self.connection.send(message)
        return self.next("ack", "refused")

    def send(self, type, **fields):
        """The acknowledgement or the refusal."""
        return self.send_raw(json.dumps({"type": type, "id": f"c{next(_ids)}", **fields}))

    def do(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def turn(self):
        """What an action must name to answer the turn that is on."""
        return {"hand": self.view["hand"]["number"], "turn": self.view["turn"]["id"]}

    def act(self, action, **fields):
        self.until(lambda view: view["me"]["legal"])
        return self.do("act", action=action, **self.turn(), **fields)

    def events(self, kind=None):
        frames = (message for message in self.received if message["type"] == "frame")
        return [event for frame in frames for event in frame["events"] if kind in (None, event["type"])]

    def close(self):
        self.connection.close()
