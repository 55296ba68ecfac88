"""A tournament as its pages show it. No function here makes more queries for a larger field."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import Rank

from engine.tournament import payouts
from tables.access import visible_tournaments
from tables.models import Announcement, Deal, Entry, Player, Table, Tournament


class RankedEntry(NamedTuple):
    entry: Entry
    rank: int  # This is the player's rank by chips, or their place once they are out.
    prize: int


def standing_of(tournament: Tournament, player: Player | None) -> RankedEntry | None:
    entry = player and tournament.entries.select_related("table").defer("table__snapshot").filter(player=player).first()
    if not entry:
        return None
    if entry.place is None:
        return RankedEntry(entry, tournament.entries.filter(place=None, stack__gt=entry.stack).count() + 1, 0)
    return RankedEntry(entry, entry.place, _prizes_won(tournament).get(entry.pk, 0))


def standings(tournament: Tournament, start: int, count: int, name: str = "") -> list[RankedEntry]:
    """Returns the remaining players in order of chips, and then the eliminated ones in order of place."""
    order = F("place").asc(nulls_first=True), F("stack").desc()
    entries = tournament.entries.annotate(rank=Window(Rank(), order_by=order)).order_by(*order, "pk")
    if name:  # The filter mentions the rank, which makes Django apply it after the ranking.
        entries = entries.filter(Q(player__username__icontains=name) | Q(rank=0))
    page = entries.select_related("player", "table").defer("table__snapshot", "table__summary")[start : start + count]
    won = _prizes_won(tournament)
    return [RankedEntry(entry, entry.place or entry.rank, won.get(entry.pk, 0)) for entry in page]


def winners(tournament: Tournament) -> list[str]:
    if tournament.status != Tournament.Status.FINISHED:
        return []
    return list(tournament.entries.filter(place=1).order_by("pk").values_list("player__username", flat=True))


def open_tables(tournament: Tournament) -> QuerySet[Table]:
    return (
        tournament.tables.filter(is_closed=False)
        .only("key", "name", "seated", "is_halted", "tournament")
        .order_by("pk")
    )


def announcements(tournament: Tournament) -> QuerySet[Announcement]:
    return tournament.announcements.select_related("by").order_by("-pk")


def pending_deal(tournament: Tournament) -> Deal | None:
    if tournament.open_tables != 1:
        return None
    return Deal.objects.select_related("proposed_by").filter(tournament=tournament).first()


def listed(viewer: Player | None, most: int) -> list[Tournament]:
    """Returns the public tournaments under way, and the viewer's own. Each has `is_entered` and `is_seated`."""
    entries = Entry.objects.filter(tournament=OuterRef("pk"), player=viewer)
    tournaments = (
        visible_tournaments(viewer)
        .filter(ended_at=None)
        .annotate(is_entered=Exists(entries), is_seated=Exists(entries.filter(table__isnull=False)))
    )
    own = Q(is_entered=True) | Q(owner=viewer) if viewer else Q(pk=None)
    mine_first = tournaments.alias(is_mine=own).order_by(
        F("is_mine").desc(nulls_last=True), "status", "starts_at", "-pk"
    )
    return list(mine_first[:most])


def _prizes_won(tournament: Tournament) -> dict[int, int]:
    """Returns each entry's prize. Nothing is paid until the end, so before then these are what the places are worth so
    far.
    """
    if tournament.status == Tournament.Status.FINISHED:
        return dict(tournament.entries.filter(prize__gt=0).values_list("pk", "prize"))
    prizes = tournament.prizes
    places = tournament.entries.filter(place__lte=len(prizes)).order_by("pk").values_list("pk", "place")
    return payouts.winnings({pk: place or 0 for pk, place in places}, prizes)
