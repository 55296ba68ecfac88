"""Checking that each tournament's counts, entries, tables and pool agree."""

from collections.abc import Iterator

from tables.models import Account, Tournament


def tournament_differences() -> Iterator[str]:
    for tournament in Tournament.objects.order_by("pk").iterator():
        for name, kept, found in _figures(tournament):
            if kept != found:
                yield f"Tournament {tournament.pk}: {name} should be {kept}, not {found}."


def _figures(tournament: Tournament) -> Iterator[tuple[str, object, object]]:
    entries, rules = list(tournament.entries.order_by("pk")), tournament.format
    paid = sum(entry.paid for entry in entries)
    bounties = rules.bounty * sum(1 + entry.re_entries for entry in entries)
    pool = tournament.accounts.filter(kind=Account.Kind.POOL).values_list("balance", flat=True).first() or 0
    yield "the number of entrants", tournament.entrants, len(entries)
    yield "the prize pool", tournament.prize_pool, paid - bounties
    yield "the pool's account", 0 if tournament.ended_at else paid, pool
    if tournament.status == Tournament.Status.FINISHED:
        yield "the sum of prizes", tournament.prize_pool, sum(entry.prize for entry in entries)
        yield "the sum of bounties", bounties, sum(entry.bounties for entry in entries)
    if tournament.status in (Tournament.Status.FINISHED, Tournament.Status.RUNNING):
        standing = 0 if tournament.ended_at else tournament.remaining
        places = sorted(entry.place for entry in entries if entry.place)
        yield "the number of places", len(entries) - standing, len(places)
        # Tied players share a place, and the following place is skipped.
        ranks = enumerate(zip([0, *places], places, strict=False), standing + 1)
        yield "the number of places out of order", 0, sum(place not in (rank, above) for rank, (above, place) in ranks)
    if tournament.status == Tournament.Status.RUNNING:
        states = {table.pk: table.state() for table in tournament.tables.filter(is_closed=False)}
        seated = {(int(seat.player), pk) for pk, state in states.items() for _, seat in state.occupied()}
        still_in = {(entry.player_id, entry.table_id) for entry in entries if entry.place is None}
        yield "the number of open tables", tournament.open_tables, len(states)
        yield "the chips in play", tournament.chips_in_play, sum(state.chips for state in states.values())
        yield "the number of players at the wrong table or none", 0, len(seated ^ still_in)
