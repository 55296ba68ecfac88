"""What a visit fetches. `python -m benchmarks.loading` times the same visits."""

from benchmarks.loading.visits import by_invitation, by_play_now, visit

# At 1.6 Mbit/s and 150 ms, 200 KB take a second, and every six requests a round trip.
MOST_REQUESTS, MOST_BYTES = 30, 230_000


def test_a_first_visit_is_small_and_a_second_fetches_no_static_file(visitor, site, open_table):
    for way, addresses in ((by_invitation, [open_table(), open_table()]), (by_play_now, [site.url, site.url])):
        context = visitor().page.context
        first, second = (visit(context, way, address, is_slow=False) for address in addresses)
        assert first.static_files
        assert len(first.addresses) <= MOST_REQUESTS, first.addresses
        assert first.bytes <= MOST_BYTES
        assert second.addresses
        assert second.static_files == []
