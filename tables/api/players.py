"""Players, their statistics, and the caller's own chips."""

from typing import TypedDict

from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from engine.history.document import in_utc
from tables.actions import wallets
from tables.api.base import Route, documented, in_path
from tables.api.fields import Named
from tables.api.filters import HandFilters, filters_of, text
from tables.api.paging import Paged, newest_first, page_of
from tables.models import Player, Transfer
from tables.models.names import name_key
from tables.queries.directory import find_player, transfers_of
from tables.queries.hands import filtered, visible_hands
from tables.queries.statistics import Statistics, statistics


class PlayerOutline(TypedDict):
    """`bot` is for the house's own."""

    id: str
    name: str
    bot: bool


class Me(PlayerOutline):
    """`wallet` is the chips for house tables. `can_play` is false with a read-only token."""

    wallet: int
    can_play: bool


class LedgerEntry(TypedDict):
    """`amount` is negative for what you paid. `account` is `wallet`, or `result` in the book of a home game."""

    id: int
    at: str
    reason: str
    account: str
    amount: int
    decimals: int
    table: Named | None
    tournament: Named | None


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


class PlayerStatistics(Route):
    @documented("get_statistics", Statistics, query=HandFilters)
    def get(self, request: Request) -> Response:
        """Yours, or those of `player`, over the matching hands that you may see."""
        asked = self.asked(HandFilters)
        player = _find(asked.pop("player", "me"), self.caller)
        conditions = {name: value for name, value in vars(filters_of(asked, self.caller)).items() if name != "players"}
        return Response(statistics(player, filtered(visible_hands(self.caller), **conditions)))


class Ledger(Route):
    @documented("list_ledger", page_of(LedgerEntry), query=Paged)
    def get(self, request: Request) -> Response:
        """Your grants, buy-ins, cash-outs, corrections, prizes and refunds, newest first."""
        return newest_first(request, self.asked(Paged), transfers_of(self.caller), self._entry)

    def _entry(self, transfer: Transfer) -> LedgerEntry:
        is_paid_to_me = transfer.destination.player_id == self.caller.pk
        table, event = transfer.table, transfer.tournament
        return {
            "id": transfer.pk,
            "at": in_utc(transfer.at),
            "reason": transfer.reason,
            "account": (transfer.destination if is_paid_to_me else transfer.source).kind,
            "amount": transfer.amount if is_paid_to_me else -transfer.amount,
            "decimals": event.format.decimals if event else table.summary["decimals"] if table else 0,
            "table": {"id": table.pk, "name": table.name} if table else None,
            "tournament": {"id": event.pk, "name": event.name} if event else None,
        }


def _find(name: str, caller: Player) -> Player:
    if player := find_player(name.strip(), caller):
        return player
    raise Http404("There is no such player.")


def _player(player: Player) -> PlayerOutline:
    return {"id": str(player.pk), "name": player.username, "bot": player.is_bot}
