"""python -m benchmarks.reports [--hands N]. It times every report of a player with that many hands."""

import argparse
import statistics
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.options import within
from benchmarks.throwaway import throwaway_site

TARGET_MS = 300
REQUESTS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=within(int, 1_000, 1_000_000), default=100_000)
    hands = parser.parse_args().hands
    with throwaway_site() as site:
        cookie, paths = regular_with(hands)
        print("| Report | Median |\n|---|--:|")
        times = []
        for title, path in paths.items():
            times.append(statistics.median([seconds_for(site.port, path, cookie) for _ in range(REQUESTS)]) * 1000)
            print(f"| {title} | {times[-1]:.0f} ms |", flush=True)
    sys.exit(max(times) > TARGET_MS)


def regular_with(hands: int) -> tuple[str, dict[str, str]]:
    """Returns the player's cookie, and the addresses to time."""
    from django.test import Client

    from benchmarks.histories import cloning
    from engine.table import Settings, commands
    from tables.home_games.actions.opening import open_home_game
    from tables.models import Hand, Review
    from tables.play.write_path import perform
    from tables.study.actions.reviews import review_hands

    originals = cloning.play_originals()
    cloning.grow(originals, hands, logged=10)
    regular, client = originals.regular, Client()
    client.force_login(regular)
    latest = Hand.objects.latest("pk")
    client.get("/hands/leaks/", headers={"Host": "localhost"})
    while Review.objects.filter(judged__isnull=True).exists():
        review_hands()
    other = latest.participants.exclude(player=regular).earliest("seat").player
    table = open_home_game(regular, "Tonight", Settings(manual=True))
    perform(table.pk, commands.Sit(other.person, 1_000))
    profile, opponent = f"/players/{regular.pk}/", other.username.replace(" ", "+")
    paths = {
        "Overview": profile,
        "By position": f"{profile}?show=positions",
        "Starting hands": f"{profile}?show=cards",
        "Overview of one position and a range": f"{profile}?position=BTN&cards=77%2B,AT%2B",
        "Overview against an opponent who was in every hand": f"{profile}?opponent={opponent}",
        "Overview since a date before them all": f"{profile}?since=2001-01-01",
        "Another player's overview": f"/players/{other.pk}/",
        "The hands behind a figure": "/hands/?figure=vpip",
        "A filter that matches no hand": "/hands/?min_pot=100000",
        "The list of sessions": "/hands/sessions/",
        "One session": f"/hands/sessions/{latest.pk}/",
        "Its review": f"/hands/sessions/{latest.pk}/review/",
        "Leaks": "/hands/leaks/",
        "A seat's figures": f"/t/{table.key}/players/{other.pk}/",
        "`statistics/` in the API": "/api/v1/statistics/",
        "`statistics/starting-hands/` in the API": "/api/v1/statistics/starting-hands/",
    }
    return "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items()), paths


def seconds_for(port: int, path: str, cookie: str) -> float:
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as http:
        started = time.perf_counter()
        http.request("GET", path, headers={"Cookie": cookie})
        response = http.getresponse()
        response.read()
        assert response.status == 200, (path, response.status)
        return time.perf_counter() - started


if __name__ == "__main__":
    main()
