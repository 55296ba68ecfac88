"""Finished hands: the list, and one in full."""

from collections import defaultdict
from typing import Annotated, Any, TypedDict

from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.events import Event
from engine.history.document import in_utc
from engine.history.export import FORMATS, HandDocument, document
from engine.history.played import start_of
from engine.variants import Limit
from tables.access.hands import access_hand
from tables.histories.api import exports
from tables.histories.api.filters import HandFilters, filters_of
from tables.histories.queries.hand_pages import Selection
from tables.histories.queries.hands import Outline, played, receipt
from tables.histories.queries.imported import imported_events
from tables.models import Participant
from tables.models.identifiers import as_id
from tables.shared.api.fields import Choice, Named
from tables.shared.api.json_schema import GAME_KEY
from tables.shared.api.paging import Paged, link, read_cursor
from tables.shared.api.route import Route, documented, in_path, shape


class DealtIn(TypedDict):
    """A player who was dealt into the hand. `name` is their current name. In an imported hand, a member who has
    no login has an `id` that starts with `m`.
    """

    seat: int
    id: str
    name: str
    starting_stack: int
    finishing_stack: int


class HandOutline(TypedDict):
    """A summary of a hand, without any cards. `pot` includes the rake."""

    id: int
    url: str
    number: int
    table: Named
    tournament: Named | None
    game: Annotated[str, GAME_KEY]
    limit: Annotated[str, Limit]
    decimals: int
    big_blind: int
    started_at: str
    ended_at: str
    pot: int
    rake: int
    players: list[DealtIn]
    imported: bool


class HandPage(TypedDict):
    """`next` is null on the last page. `poll` gives the hands that are newer than any seen so far, oldest first."""

    results: list[HandOutline]
    next: str | None
    poll: str


class Receipt(TypedDict):
    """The manual's page on the verifiable shuffle gives the format. `python -m engine verify` checks one."""

    format: str
    manifest: dict[str, Any]
    digest: str
    slots: list[str]
    cards: list[str]
    seeds: list[str | None]
    fingerprint: str
    seat: int | None
    events: list[dict[str, Any]]


class HandsQuery(HandFilters, Paged):
    order = Choice(["newest", "oldest"], default="newest", help_text="Which come first. A cursor keeps its own order.")


class HandQuery(serializers.Serializer[Any]):
    format = Choice(["json", *FORMATS], default="json")


class Hands(Route):
    @documented("list_hands", HandPage, query=HandsQuery)
    def get(self, request: Request) -> Response:
        """The finished hands that you played or could have watched."""
        asked = self.asked(HandsQuery)
        after, before, newest = 0 if asked["order"] == "oldest" else None, None, None
        if "cursor" in asked:
            after, before, newest = read_cursor(asked["cursor"], "after #|before # of #")
        size, selection = asked["page_size"], Selection(self.caller, filters_of(asked, self.caller))
        found = selection.before(before, size + 1) if after is None else selection.after(after, size + 1)
        hands = found[:size]
        serials = [hand.serial for hand in hands]
        newest = max([after or newest or 0, *serials])
        poll = link(request, f"after {newest}")
        more = None
        if found[size:]:
            more = link(request, f"before {serials[-1]} of {newest}") if after is None else poll
        page: HandPage = {"results": _outlines(hands, request.build_absolute_uri("./")), "next": more, "poll": poll}
        return Response(page)


class OneHand(Route):
    @documented(
        "get_hand",
        {(200, "application/json"): shape(HandDocument), **exports.FILES},
        query=HandQuery,
        path=[in_path("id", "The hand's id.", int)],
    )
    def get(self, request: Request, id: str) -> HttpResponseBase:
        """A hand with the cards that you were entitled to see. A format that cannot express it gives 422."""
        format = self.asked(HandQuery)["format"]
        hand = played(access_hand(as_id(id) or 0, self.caller), self.caller)
        return Response(document(hand)) if format == "json" else exports.one_hand(hand, FORMATS[format])


class HandReceipt(Route):
    @documented("get_receipt", Receipt, path=[in_path("id", "The hand's id.", int)])
    def get(self, request: Request, id: str) -> Response:
        """The commitments to a hand's deck, with openings for the cards that you saw and no others."""
        return Response(receipt(access_hand(as_id(id) or 0, self.caller), self.caller))


def _outlines(hands: list[Outline], list_url: str) -> list[HandOutline]:
    players: dict[int, list[DealtIn]] = defaultdict(list)
    columns = ("hand", "seat", "player", "player__username", "starting_stack", "finishing_stack")
    dealt_in = Participant.objects.filter(hand__in=[hand.id for hand in hands]).order_by("seat").values_list(*columns)
    for hand_id, seat, player, name, start, finish in dealt_in:
        players[hand_id].append(
            DealtIn(seat=seat, id=str(player), name=name, starting_stack=start, finishing_stack=finish)
        )
    imported = imported_events([hand.id for hand in hands if hand.is_imported])
    return [
        {
            "id": hand.id,
            "url": f"{list_url}{hand.id}/",
            "number": hand.number,
            "table": {"id": hand.table_id, "name": hand.table_name},
            "tournament": _tournament(hand),
            "game": hand.game,
            "limit": hand.limit,
            "decimals": hand.decimals,
            "big_blind": hand.big_blind,
            "started_at": in_utc(hand.started_at),
            "ended_at": in_utc(hand.ended_at),
            "pot": hand.pot,
            "rake": hand.rake,
            "players": _dealt_in(imported[hand.id]) if hand.id in imported else players[hand.id],
            "imported": hand.is_imported,
        }
        for hand in hands
    ]


def _tournament(hand: Outline) -> Named | None:
    if facts := hand.imported_tournament:
        return {"id": facts.id, "name": facts.name}
    return {"id": hand.tournament_id, "name": hand.tournament_name} if hand.tournament_id else None


def _dealt_in(events: list[Event]) -> list[DealtIn]:
    ends = {end["seat"]: end["stack"] for event in events if event["type"] == "hand_end" for end in event["stacks"]}
    return [
        DealtIn(
            seat=p["seat"], id=p["player"], name=p["name"], starting_stack=p["stack"], finishing_stack=ends[p["seat"]]
        )
        for p in sorted(start_of(events)["players"], key=lambda player: player["seat"])
    ]
