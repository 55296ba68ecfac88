"""People who use a started site from outside: through its forms, its API and its sockets."""

import json
import re
import secrets
import time
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from tests.sockets import Socket
from tests.stack import PATIENCE

CSRF_TOKEN = "a" * 32  # Django asks only that the cookie and the header agree.
LONGEST_CLOCK = 3600


class NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_):
        return None


class RecordingSocket(Socket):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.accepted = []

    def do(self, type, **fields):
        answer = super().do(type, **fields)
        self.accepted.append((type, fields))
        return answer

    def catch_up(self, version):
        return self.until(lambda _: self.version >= version)


@dataclass
class Person:
    url: str
    cookies: dict = field(default_factory=dict)
    token: str | None = None
    sockets: list = field(default_factory=list)

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in {**self.cookies, "csrftoken": CSRF_TOKEN}.items())

    def request(self, path, body=None, **headers):
        headers |= {"Cookie": self.cookie_header, "X-CSRFToken": CSRF_TOKEN}
        headers |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        request = Request(self.url + path, body, headers)
        try:
            response = build_opener(ProxyHandler({}), NoRedirects).open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode()
        for name, cookie in SimpleCookie("; ".join(response.headers.get_all("Set-Cookie", ()))).items():
            if name.startswith("sessionid"):
                self.cookies[name] = cookie.value
        return response

    def get(self, path):
        """JSON is parsed. The site's own address is taken out of links, since each start has another port."""
        response = self.request(path)
        assert response.status == 200, (path, response.status, response.text)
        text = response.text.replace(self.url, "")
        return json.loads(text) if response.headers["Content-Type"] == "application/json" else text

    def api(self, path):
        return self.get(f"/api/v1/{path}")

    def submit(self, path, **fields):
        """Sends a form that must be accepted. Returns the last part of the address that it leads to."""
        response = self.request(path, urlencode(fields, doseq=True).encode(), Accept="application/json")
        assert response.status in (204, 302), (path, response.status, response.text)
        return re.sub(r"/?(#.*)?$", "", response.headers.get("Location", "")).rpartition("/")[2]

    def submit_as_admin(self, path, **fields):
        self.submit(f"/admin/{path}/", key=secrets.token_hex(16), reason="A misdeal", **fields)

    def connect(self, key):
        socket = RecordingSocket(self.url, key, self.cookie_header, self.token).greeted()
        self.sockets.append(socket)
        return socket


class Game:
    """A table with a socket for each of some people. The first of them is its host."""

    def __init__(self, key, people):
        self.key, self.sockets = key, [person.connect(key) for person in people]
        self.host = self.sockets[0]
        self.id = self.host.hello["table"]["id"]

    @classmethod
    def open(cls, people, game, **settings):
        """Only the host is seated, and the table is paused."""
        usual = {"table_name": game, "small_blind": 5, "big_blind": 10, "action_seconds": LONGEST_CLOCK}
        table = cls(people[0].submit("/new/", game=game, free_entry=True, **usual | settings), people)
        table.host.do("pause")
        return table

    def seat_everyone(self):
        for socket in self.sockets:
            view = socket.view
            if not view["me"] or view["seats"][view["me"]["seat"]]["reserved"]:
                self.host.catch_up(socket.do("sit", amount=100 * view["settings"]["big_blind"])["version"])
        return self

    def deal(self):
        """Deals one hand, after which the table is paused again."""
        self.host.do("resume")
        self.host.until(lambda view: view["hand"] and view["hand"]["phase"] != "over")
        self.host.do("pause")
        return self

    def to_act(self):
        """The socket whose turn it is, or None once the hand is over."""
        view = self.host.until(lambda view: view["turn"] or view["hand"]["phase"] == "over")
        if not view["turn"]:
            return None
        player = view["seats"][view["turn"]["seat"]]["player"]
        socket = next(socket for socket in self.sockets if socket.hello["you"]["id"] == player)
        socket.catch_up(self.host.version)
        return socket

    def act(self, action, **fields):
        self.host.catch_up(self.to_act().act(action, **fields)["version"])

    def check_down(self, *, moves=1_000, discards=2):
        for _ in range(moves):
            if not (socket := self.to_act()):
                break
            self.act(**cheapest_move(socket.view["me"], discards))
        return self

    def close(self):
        for socket in self.sockets:
            socket.close()


def cheapest_move(me, discards=2):
    legal = me["legal"]
    if "discard" in legal["actions"]:
        return {"action": "discard", "cards": me["cards"][: min(discards, legal["max_discards"])]}
    return {"action": next(action for action in ("check", "bring_in", "call", "show") if action in legal["actions"])}


def finish_tournament(key, people):
    """Everyone plays through the API, and goes all-in on the river, where no run-out has to be waited for."""
    by_id = {person.api("me/")["id"]: person for person in people}
    deadline = time.monotonic() + 5 * PATIENCE

    def play_a_round():
        tournament = people[0].api(f"tournaments/{key}/")
        for table in {standing["table"] for standing in tournament["standings"]} - {None}:
            while turn := (view := people[0].api(f"tables/{table}/view/")["view"])["turn"]:
                person = by_id[view["seats"][turn["seat"]]["player"]]
                me = person.api(f"tables/{table}/view/")["view"]["me"]
                move = {"hand": view["hand"]["number"], "turn": turn["id"], **cheapest_move(me)}
                if view["hand"]["street"] == "river" and "bet" in me["legal"]["actions"]:
                    move |= {"action": "bet", "amount": me["legal"]["max_to"]}
                response = person.request(f"/api/v1/tables/{table}/act/", json.dumps(move).encode())
                assert response.status == 200, response.text
        return tournament["ended_at"]

    while not play_a_round():
        assert time.monotonic() < deadline, "the tournament never ended"
        time.sleep(0.5)
    return people[0].api(f"tournaments/{key}/")
