"""Reading a club's nights."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet

from tables.access.hands import visible_hands
from tables.models import Club, ClubNight, ClubResult, Hand, Member


class NightRow(NamedTuple):
    night: ClubNight
    players: int
    my_net: int | None


def final_nights(club: Club) -> QuerySet[ClubNight]:
    """The latest comes first."""
    return club.nights.filter(is_final=True).order_by("-date", "-pk")


def open_nights(club: Club) -> QuerySet[ClubNight]:
    return club.nights.filter(is_final=False).order_by("-date", "-pk")


def night_rows(nights: Iterable[ClubNight], me: Member) -> list[NightRow]:
    """Returns what a list shows of one page of nights."""
    nights = list(nights)
    results = ClubResult.objects.filter(night__in=nights).values_list("night")
    totals = results.annotate(players=Count("*"), mine=Max("net", filter=Q(member=me)))
    found = {night: (players, mine) for night, players, mine in totals}
    return [NightRow(night, *found.get(night.pk, (0, None))) for night in nights]


def ranked_results() -> QuerySet[ClubResult]:
    """Orders a night's results by place if it has places, and otherwise by net."""
    return ClubResult.objects.select_related("member").order_by(F("place").asc(nulls_last=True), "-net", "member")


def hands_of_night(night: ClubNight, me: Member) -> QuerySet[Hand]:
    """Every member may see imported hands. Those dealt here are for whoever played or could have watched them."""
    hands = visible_hands(me.player)
    if night.ledger_id:
        return hands.filter(table=night.table_id) if night.table_id else hands.filter(tournament=night.tournament_id)
    return hands.filter(imported__source__night=night)
