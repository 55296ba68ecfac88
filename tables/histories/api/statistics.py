"""A player's statistics."""

from typing import TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from tables.accounts.api import _find
from tables.histories.api.filters import HandFilters, filters_of
from tables.histories.queries.figures import StartingHand, Statistics
from tables.histories.queries.results import results
from tables.histories.queries.statistics import starting_hands, summarise, totals
from tables.shared.api.route import Route, documented


class StartingHandList(TypedDict):
    results: list[StartingHand]


class PlayerStatistics(Route):
    @documented("get_statistics", Statistics, query=HandFilters)
    def get(self, request: Request) -> Response:
        """Yours, or those of `player`, over the matching hands that you may see."""
        asked = self.asked(HandFilters)
        player = _find(asked.get("player", "me"), self.caller)
        return Response(summarise(totals(results(player, self.caller, filters_of(asked, self.caller)), "position")))


class StartingHands(Route):
    @documented("list_starting_hands", StartingHandList, query=HandFilters)
    def get(self, request: Request) -> Response:
        """Your own results with each kind of two-card hand. Here `player` is someone else who was dealt in."""
        filters = filters_of(self.asked(HandFilters), self.caller)
        return Response(
            {"results": starting_hands(totals(results(self.caller, self.caller, filters), "starting_hand"))}
        )
