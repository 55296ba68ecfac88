"""The benchmark of clubs keeps up with their pages."""

from django.test import Client
from django.urls import get_resolver

from benchmarks.clubs.measuring import FOR_STRANGERS, club_routes, pages_at
from benchmarks.clubs.seeding import large_club


def test_the_benchmarks_club_opens_every_page(db):
    club, unopened = large_club(members=20, nights=10), {}
    for route in club_routes(get_resolver().url_patterns):
        client = Client(headers={} if route in FOR_STRANGERS else {"Cookie": club.cookie})
        statuses = {client.get(page.path).status_code for page in pages_at(route, club)}
        if 200 not in statuses and statuses != {405}:
            unopened[route] = statuses
    assert unopened == {}
