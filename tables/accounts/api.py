"""The site's players, and who the caller is."""

from typing import TypedDict

from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from tables.accounts.queries.players import find_player
from tables.ledger.actions import wallets
from tables.models import Player
from tables.models.names import name_key
from tables.shared.api.fields import text
from tables.shared.api.paging import Paged, newest_first, page_of
from tables.shared.api.route import Route, documented, in_path


class PlayerOutline(TypedDict):
    """A player's id and name. `bot` is true for the house's own bots."""

    id: str
    name: str
    bot: bool


class Me(PlayerOutline):
    """`wallet` is the chips for house tables. `can_play` is false with a read-only token."""

    wallet: int
    can_play: bool


class PlayersQuery(Paged):
    name = text("A part of the name, in any case.")


class Players(Route):
    @documented("list_players", page_of(PlayerOutline), query=PlayersQuery)
    def get(self, request: Request) -> Response:
        """The site's players."""
        asked = self.asked(PlayersQuery)
        players = Player.objects.filter(name_key__contains=name_key(asked.get("name", "")), erased_at=None)
        return newest_first(request, asked, players, _player)


class OnePlayer(Route):
    @documented("get_player", PlayerOutline, path=[in_path("player", "A name in any case, an id, or `me`.")])
    def get(self, request: Request, player: str) -> Response:
        """One player."""
        return Response(_player(_find(player, self.caller)))


class Caller(Route):
    @documented("get_me", Me)
    def get(self, request: Request) -> Response:
        """Who you are."""
        wallet = 0 if self.caller.is_bot else wallets.balance(self.caller)
        me: Me = {**_player(self.caller), "wallet": wallet, "can_play": self.can_play}
        return Response(me)


def _find(name: str, caller: Player) -> Player:
    if player := find_player(name.strip(), caller):
        return player
    raise Http404("There is no such player.")


def _player(player: Player) -> PlayerOutline:
    return {"id": str(player.pk), "name": player.username, "bot": player.is_bot}
