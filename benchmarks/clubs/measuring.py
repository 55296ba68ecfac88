"""Finding every page of a club from the site's URL patterns, and timing each over HTTP."""

import re
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from http.client import HTTPConnection
from itertools import product
from typing import NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLPattern, URLResolver, get_resolver

from benchmarks.clubs.seeding import LargeClub
from benchmarks.histories.measuring import Servers

TARGET_MS = 200
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# One is the page of a game that has no club yet. The other streams every hand that the club has.
LEFT_OUT = {"/games/<night:night_id>/keep/", "/c/<slug:key>/export/"}
FOR_STRANGERS = {"/clubs/join/<slug:join_key>/"}
QUERIES = {
    "/c/<slug:key>/seasons/example/": ["?scheme=logarithm"],
    "/api/v1/clubs/<str:club>/standings/": ["", "?season=by+net", "?season=by+formula"],
}


class Page(NamedTuple):
    title: str
    path: str


class Timing(NamedTuple):
    clock_ms: float
    processor_ms: float
    queries: int


def report(port: int, servers: Servers, club: LargeClub, requests: int) -> bool:
    """Prints a table. Returns whether every route was measured and met the target."""
    slow, unmeasured = [], []
    print("| Page | Clock | Processor | Queries |\n|---|--:|--:|--:|")
    for route in club_routes(get_resolver().url_patterns):
        statuses, cookie = set(), "" if route in FOR_STRANGERS else club.cookie
        for page in pages_at(route, club):
            statuses.add(status := _get(port, page.path, cookie))  # This request also warms the page up.
            if status == 200:
                clock, processor, queries = _time(port, servers, page.path, cookie, requests)
                print(f"| {page.title} | {clock:.0f} ms | {processor:.0f} ms | {queries} |", flush=True)
                slow += [page.title] * (clock > TARGET_MS)
        # A route that takes only a POST is no page.
        if (200 not in statuses and statuses != {405}) or any(status >= 500 for status in statuses):
            unmeasured.append(f"{route} ({', '.join(map(str, sorted(statuses))) or 'nothing was seeded for it'})")
    print(f"\nOver {TARGET_MS} ms by the clock: {'; '.join(slow) or 'none'}.")
    print(f"Not measured: {'; '.join(unmeasured) or 'none'}.")
    return not (slow or unmeasured)


def club_routes(patterns: Sequence[URLPattern | URLResolver], prefix: str = "/") -> Iterator[str]:
    """Yields each route whose view is in the package of clubs."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from club_routes(pattern.url_patterns, route)
        elif pattern.callback.__module__.startswith("tables.clubs.") and route not in LEFT_OUT:
            yield route


def pages_at(route: str, club: LargeClub) -> Iterator[Page]:
    """Yields the route with each choice of seeded values for its parameters."""
    template = PARAMETER.sub("{}", route)
    title = PARAMETER.sub(lambda found: "N" if found[1].endswith("_id") else "KEY", route)
    for chosen in product(*(club.values.get(name, {}).items() for name in PARAMETER.findall(route))):
        path = template.format(*(value for _, value in chosen))
        for query in QUERIES.get(route, [""]):
            yield Page(", ".join([f"`{title}{query}`", *(label for label, _ in chosen if label)]), path + query)


def _time(port: int, servers: Servers, path: str, cookie: str, requests: int) -> Timing:
    times, worked = [], servers.worked()
    for _ in range(requests):
        started = time.perf_counter()
        status = _get(port, path, cookie)
        times.append(time.perf_counter() - started)
        assert status == 200, (path, status)
    work = (servers.worked() - worked) / requests
    with CaptureQueriesContext(connection) as queries:
        Client(headers={"Cookie": cookie, "Host": "127.0.0.1"}).get(path)
    return Timing(statistics.median(times) * 1000, work * 1000, len(queries))


def _get(port: int, path: str, cookie: str) -> int:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as http:
        http.request("GET", path, headers={"Cookie": cookie})
        response = http.getresponse()
        response.read()
        return response.status
