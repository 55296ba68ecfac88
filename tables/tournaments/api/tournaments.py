"""Listing tournaments, opening one, and its standings."""

from typing import Annotated, TypedDict

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response

from engine import codec
from engine.history.document import in_utc
from engine.tournament.format import MAX_ENTRANTS
from tables.access.tokens import key_for
from tables.access.tournaments import access_tournament_by_key_or_id, visible_tournaments
from tables.accounts.views.identity import become_host
from tables.live.api import Writing
from tables.models import Token, Tournament
from tables.shared.api.json_schema import one_of
from tables.shared.api.paging import Paged, newest_first, page_of
from tables.shared.api.route import Route, documented, in_path, shape
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.api.new_tournament import NewTournament, valid_form
from tables.tournaments.commands import AddBot
from tables.tournaments.queries.standings import standings

TOURNAMENT = in_path("tournament", "A key, or an id from your list.")
MAX_BODY_BYTES = 32 * 1024  # Room for the longest structure.


class TournamentOutline(TypedDict):
    """`decimals` applies to prices and prizes, and not to stacks."""

    id: int
    key: str
    name: str
    kind: Annotated[str, one_of(Tournament.Kind.values)]
    public: bool
    status: Annotated[str, one_of(Tournament.Status.values)]
    games: list[str]
    decimals: int
    buy_in: int
    bounty: int
    prize_pool: int
    starting_stack: int
    entrants: int
    remaining: int
    starts_at: str | None
    started_at: str | None
    ended_at: str | None


class Standing(TypedDict):
    """A player's standing. `place` is null while they are still playing."""

    player: str
    name: str
    place: int | None
    stack: int
    table: int | None
    prize: int
    bounties: int


class TournamentDetail(TournamentOutline):
    """`prizes` are by place. `standings` has those still in by their chips, then the rest by their places."""

    prizes: list[int]
    standings: list[Standing]


class Tournaments(Writing):
    @documented("list_tournaments", page_of(TournamentOutline), query=Paged)
    def get(self, request: Request) -> Response:
        """The public tournaments, and those that you entered or host."""
        return newest_first(
            request, self.asked(Paged), visible_tournaments(self.caller), lambda each: _tournament(each, self.token)
        )

    @documented("open_tournament", {201: shape(TournamentDetail)}, body=NewTournament)
    def post(self, request: Request) -> Response:
        """Open a tournament as its host, without entering it. Every field is optional. `bots` is how many of the
        house's bots enter, and `split` has each place's share in basis points.
        """
        body = codec.decode(NewTournament, self.sent(MAX_BODY_BYTES))
        form = valid_form(body, self.caller.username)
        host = become_host(request._request, "")
        with transaction.atomic():
            opened = form.open_for(host)
            for _ in range(body.bots):
                perform_in_tournament(opened.pk, AddBot(host, body.bot_level))
        return Response(detail_of(Tournament.objects.get(pk=opened.pk), self.token), 201)


class OneTournament(Route):
    @documented("get_tournament", TournamentDetail, path=[TOURNAMENT])
    def get(self, request: Request, tournament: str) -> Response:
        """One tournament, with its prizes and standings."""
        return Response(detail_of(access_tournament_by_key_or_id(tournament, self.caller), self.token))


def detail_of(tournament: Tournament, token: Token | None) -> TournamentDetail:
    field: list[Standing] = [
        {
            "player": str(entry.player_id),
            "name": entry.player.username,
            "place": entry.place,
            "stack": entry.stack,
            "table": entry.table_id,
            "prize": prize,
            "bounties": entry.bounties,
        }
        for entry, _, prize in standings(tournament, 0, MAX_ENTRANTS)
    ]
    return {**_tournament(tournament, token), "prizes": tournament.prizes, "standings": field}


def _tournament(tournament: Tournament, token: Token | None) -> TournamentOutline:
    rules = tournament.format
    return {
        "id": tournament.pk,
        "key": key_for(tournament, token),
        "name": tournament.name,
        "kind": tournament.kind,
        "public": tournament.is_public,
        "status": tournament.status,
        "games": list(rules.games),
        "decimals": rules.decimals,
        "buy_in": rules.buy_in,
        "bounty": rules.bounty,
        "prize_pool": tournament.prize_pool,
        "starting_stack": rules.starting_stack,
        "entrants": tournament.entrants,
        "remaining": tournament.remaining,
        "starts_at": in_utc(tournament.starts_at) if tournament.starts_at else None,
        "started_at": in_utc(tournament.started_at) if tournament.started_at else None,
        "ended_at": in_utc(tournament.ended_at) if tournament.ended_at else None,
    }
