"""A member's record in a club, and a player's record in tournaments."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from django.db.models import F

from tables.access.clubs import visible_club_results, visible_entries
from tables.ledger.queries.night import cents_a_chip
from tables.models import ClubResult, Member, Player, Tournament


class Finish(NamedTuple):
    net: int
    bought_in: int | None
    place: int | None


class TournamentRecord(NamedTuple):
    played: int
    wins: int
    cashes: int
    net: int
    percent_return: float | None  # Over the tournaments whose buy-in is known.


class Record(NamedTuple):
    nets: list[int]  # The earliest night comes first.
    tournaments: TournamentRecord

    @property
    def running_totals(self) -> list[int]:
        return list(accumulate(self.nets, initial=0))

    @property
    def winning_nights(self) -> int:
        return sum(net > 0 for net in self.nets)


def record_of(member: Member) -> Record:
    rows = member.results.order_by("night__date", "night").values_list(*Finish._fields, "night__is_tournament")
    finishes = [(Finish(net, bought_in, place), is_tournament) for net, bought_in, place, is_tournament in rows]
    in_tournaments = _tournament_record(finish for finish, is_tournament in finishes if is_tournament)
    return Record([finish.net for finish, _ in finishes], in_tournaments)


def tournament_records(player: Player, viewer: Player | None) -> dict[str, TournamentRecord]:
    """Returns a record for "house", "home" and "clubs", kept apart because wallet chips are not a group's stakes.

    A club's online tournament counts once, as the club has it, since a host may have corrected it there.
    """
    in_clubs = visible_club_results(player, viewer).filter(night__is_tournament=True)
    counted = ClubResult.objects.filter(member__player=player, night__tournament__isnull=False)
    entries = visible_entries(player, viewer).filter(tournament__status=Tournament.Status.FINISHED)
    rows = entries.exclude(tournament__in=counted.values("night__tournament")).values_list(
        "tournament__kind", "tournament__stored_format__decimals", F("prize") + F("bounties"), "paid", "place"
    )
    finishes: dict[str, list[Finish]] = {kind: [] for kind in Tournament.Kind.values}
    for kind, decimals, won, paid, place in rows:
        unit = cents_a_chip(decimals or 0)
        finishes[kind].append(Finish((won - paid) * unit, paid * unit, place))
    finishes["clubs"] = [Finish(*row) for row in in_clubs.values_list(*Finish._fields)]
    return {kind: _tournament_record(own) for kind, own in finishes.items() if own}


def _tournament_record(each: Iterable[Finish]) -> TournamentRecord:
    """A cash is any prize or bounty. Where the buy-in is not known, only a profit shows that there was one."""
    finishes = list(each)
    spent = sum(finish.bought_in or 0 for finish in finishes)
    gained = sum(finish.net for finish in finishes if finish.bought_in is not None)
    return TournamentRecord(
        played=len(finishes),
        wins=sum(finish.place == 1 for finish in finishes),
        cashes=sum(finish.net + (finish.bought_in or 0) > 0 for finish in finishes),
        net=sum(finish.net for finish in finishes),
        percent_return=100 * gained / spent if spent else None,
    )
