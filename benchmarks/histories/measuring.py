"""Timing the started site over HTTP, as a client would meet it."""

import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPResponse
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.histories import cloning
from engine.history.export import FORMATS
from tables.accounts.actions import tokens
from tables.models import Hand, Player

REQUESTS = 15
EXPORTED = 5_000
LONG_EXPORT = 50_000

# The text that starts each hand in each format, by which the hands in an export are counted.
_MARKS = {"phh": b"\nvariant", "pokerstars": b"PokerStars Hand #", "ohh": b'"game_number"', "ndjson": b'"viewer_seat"'}

Row = tuple[str, str]


class Servers(NamedTuple):
    web: psutil.Process
    postgres: psutil.Process

    def worked(self) -> float:
        """Seconds of processor time, which other work on the machine hardly changes."""
        seconds = 0.0
        for process in (*self, *self.postgres.children()):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
        return seconds


class Caller:
    def __init__(self, port: int, token: str, servers: Servers) -> None:
        self.servers = servers
        self.port, self.headers = port, {"Authorization": f"Bearer {token}"}

    @contextmanager
    def get(self, path: str) -> Iterator[HTTPResponse]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=600)) as http:
            http.request("GET", path, headers=self.headers)
            response = http.getresponse()
            assert response.status == 200, response.read()
            yield response

    def page(self, **query: object) -> str:
        path, times = f"/api/v1/hands/?{urlencode(query)}", []
        worked = self.servers.worked()
        for _ in range(REQUESTS):
            started = time.perf_counter()
            with self.get(path) as response:
                body = response.read()
            times.append(time.perf_counter() - started)
        work = (self.servers.worked() - worked) / REQUESTS
        with CaptureQueriesContext(connection) as queries:
            Client(headers=self.headers | {"Host": "127.0.0.1"}).get(path)
        hands = len(json.loads(body)["results"])
        return f"{statistics.median(times) * 1000:.0f} ({work * 1000:.0f}) ms, {len(queries)} queries, {hands} hands"

    def admin_page(self, path: str) -> str:
        times = []
        for _ in range(REQUESTS):
            started = time.perf_counter()
            with self.get(f"/admin/{path}") as response:
                response.read()
            times.append(time.perf_counter() - started)
        return f"{statistics.median(times) * 1000:.0f} ms"

    def export(self, format: str, hands: int) -> str:
        since = Hand.objects.order_by("-ended_at")[hands - 1].ended_at
        mark, count, tail, peak = _MARKS[format], 0, b"", 0
        started, worked = time.perf_counter(), self.servers.worked()
        with self.get(f"/api/v1/hands/export/?{urlencode({'format': format, 'since': since})}") as response:
            while chunk := response.read(1 << 18):
                count += (tail + chunk).count(mark)
                tail, peak = chunk[1 - len(mark) :], max(peak, self.servers.web.memory_info().rss)
        assert count == hands, (format, count)
        seconds, work = time.perf_counter() - started, self.servers.worked() - worked
        return f"{hands / seconds:,.0f} ({hands / work:,.0f}) hands/s, {peak / 1e6:.0f} MB"


def report(port: int, servers: Servers, sizes: list[int]) -> None:
    originals = cloning.play_originals()
    regular = Caller(port, tokens.issue(originals.regular, "Benchmark", can_play=False), servers)
    newcomer = Caller(port, tokens.issue(originals.newcomer, "Benchmark", can_play=False), servers)
    admin, browser = Caller(port, "", servers), Client()
    browser.force_login(Player.objects.create_superuser("Operator"))
    admin.headers = {"Cookie": browser.cookies.output(attrs=[], header="").strip()}
    cells = defaultdict(list)
    for size in sizes:
        print(f"Copying up to {size:,} hands.", file=sys.stderr)
        cloning.grow(originals, size)
        for rows in (_pages(originals, regular, newcomer), _admin_lists(admin), _exports(regular, size), _storage()):
            for name, cell in rows:
                print(f"{name}: {cell}", file=sys.stderr)
                cells[name].append(cell)
    print("| |", *(f"{size:,} hands |" for size in sizes))
    print("|---|" + "--:|" * len(sizes))
    for name, row in cells.items():
        print(f"| {name} |", *(f"{cell} |" for cell in row))


def _pages(originals: cloning.Originals, regular: Caller, newcomer: Caller) -> Iterator[Row]:
    middle = Hand.objects.order_by("ended_at")[Hand.objects.count() // 2]
    yield "Regular: newest", regular.page()
    yield "Regular: oldest", regular.page(order="oldest")
    yield "Regular: `player=me`", regular.page(player="me")
    yield "Regular: `player`, a rare one", regular.page(player=originals.newcomer.pk)
    yield "Regular: `table`", regular.page(table=middle.table_id)
    yield "Regular: `tournament`", regular.page(tournament=originals.tournament.pk)
    yield "Regular: `game`, the usual one", regular.page(game="holdem")
    yield "Regular: `game`, a rare one", regular.page(game="razz")
    yield "Regular: `player=me` and a rare `game`", regular.page(player="me", game="razz")
    yield "Regular: `player=me` and `table`", regular.page(player="me", table=middle.table_id)
    yield "Regular: `since` halfway, oldest", regular.page(since=middle.ended_at, order="oldest")
    yield "Regular: `until` halfway", regular.page(until=middle.ended_at)
    yield "Newcomer: newest", newcomer.page()
    yield "Newcomer: `player=me`", newcomer.page(player="me")
    yield "Newcomer: `player`, the regular", newcomer.page(player=originals.regular.pk)
    yield "Newcomer: `player=me` and the usual `game`", newcomer.page(player="me", game="holdem")
    yield "Newcomer: `table`, their own", newcomer.page(table=originals.small_table.pk)


def _admin_lists(admin: Caller) -> Iterator[Row]:
    first_table = Hand.objects.earliest("pk").table_id
    yield "Admin: the overview", admin.admin_page("")
    for name, model in (("hands", "hand"), ("action logs", "actionlog")):
        yield f"Admin: {name}", admin.admin_page(f"tables/{model}/")
        yield f"Admin: {name}, the last page", admin.admin_page(f"tables/{model}/?p=100")
        yield f"Admin: {name} of the oldest table", admin.admin_page(f"tables/{model}/?table={first_table}")
    yield "Admin: tables", admin.admin_page("tables/table/")


def _exports(regular: Caller, size: int) -> Iterator[Row]:
    for format in FORMATS:
        yield f"Export, `{format}`", regular.export(format, min(EXPORTED, size))
    yield "Export, `ndjson`, ten times as many", regular.export("ndjson", min(LONG_EXPORT, size))


def _storage() -> Iterator[Row]:
    hands, sizes = Hand.objects.count(), {}
    with connection.cursor() as cursor:
        for model in cloning.OF_A_HAND:
            cursor.execute("SELECT pg_total_relation_size(%s)", [model._meta.db_table])
            sizes[f"`{model.__name__}`"] = cursor.fetchone()[0] / hands
    for name, size in (sizes | {"in all": sum(sizes.values())}).items():
        yield f"Bytes a hand, {name}", f"{size:,.0f}"
