"""A tournament as its pages show it. No function here makes more queries for a larger field."""

from typing import NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, When, Window
from django.db.models.functions import Rank

from engine.tournament import payouts
from tables.access.tournaments import hosted_by, visible_tournaments
from tables.models import Announcement, ChatMessage, Deal, Entry, Player, Table, Tournament

MAX_LISTED_WITHOUT_PLAYERS = 5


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


def people(tournament: Tournament) -> QuerySet[Player]:
    """Whom a host can act on: entrants, co-hosts, those who have chatted, and those who are shut out or muted."""
    chatted = ChatMessage.objects.filter(table__tournament=tournament).values_list("player", flat=True)
    entered = tournament.entries.values_list("player", flat=True)
    ids = {*entered.union(chatted), *tournament.co_hosts, *tournament.shut_out, *tournament.muted}
    return Player.objects.filter(pk__in=ids - {tournament.owner_id}, is_bot=False, is_active=True).order_by("name_key")


def was_withdrawn_by_price_rise(tournament: Tournament, player: Player) -> bool:
    return tournament.announcements.filter(kind="price_rise", facts__withdrawn__contains=[player.pk]).exists()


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
    """The viewer's own tournaments, and then the public ones under way. Each has `is_entered` and `is_seated`.

    Those that an admin opened come first, and then those with the most people. Anyone can open a tournament, so only a
    few are listed that no second person has entered.
    """
    entries = Entry.objects.filter(tournament=OuterRef("pk"), player=viewer)
    tournaments = (
        visible_tournaments(viewer)
        .filter(ended_at=None)
        .annotate(
            is_entered=Exists(entries),
            is_seated=Exists(entries.filter(table__isnull=False)),
            people=Count("entries", filter=Q(entries__player__is_bot=False, is_abandoned=False)),
        )
    )
    own = Q(is_entered=True) | hosted_by(viewer) if viewer else Q(pk=None)
    ranked = tournaments.annotate(group=Case(When(own, then=0), When(owner=None, then=1), default=2))
    found = list(ranked.order_by("group", "-people", "starts_at", "-pk")[:most])
    unwanted = [each for each in found if each.group == 2 and each.people < 2][MAX_LISTED_WITHOUT_PLAYERS:]
    # The order on the page changes seldom, so that a row does not move from under a finger.
    found.sort(key=lambda each: (each.group, each.status, each.starts_at is None, each.starts_at, -each.pk))
    return [each for each in found if each not in unwanted]


def _prizes_won(tournament: Tournament) -> dict[int, int]:
    """Returns each entry's prize. Nothing is paid until the end, so before then these are what the places are worth so
    far.
    """
    if tournament.status == Tournament.Status.FINISHED:
        return dict(tournament.entries.filter(prize__gt=0).values_list("pk", "prize"))
    prizes = tournament.prizes
    places = tournament.entries.filter(place__lte=len(prizes)).order_by("pk").values_list("pk", "place")
    return payouts.winnings({pk: place or 0 for pk, place in places}, prizes)
