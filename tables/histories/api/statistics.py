"""A player's statistics."""

from rest_framework.request import Request
from rest_framework.response import Response

from tables.access.hands import visible_hands
from tables.accounts.api import _find
from tables.histories.api.filters import HandFilters, filters_of
from tables.histories.queries.hands import filtered
from tables.histories.queries.statistics import Statistics, statistics
from tables.shared.api.route import Route, documented


class PlayerStatistics(Route):
    @documented("get_statistics", Statistics, query=HandFilters)
    def get(self, request: Request) -> Response:
        """Yours, or those of `player`, over the matching hands that you may see."""
        asked = self.asked(HandFilters)
        player = _find(asked.pop("player", "me"), self.caller)
        conditions = {name: value for name, value in vars(filters_of(asked, self.caller)).items() if name != "players"}
        return Response(statistics(player, filtered(visible_hands(self.caller), **conditions)))
