"""What keeps an open lobby up to date. Its public part is read once for everyone."""

from django.db.models import QuerySet

from tables.access.tournaments import visible_tournaments
from tables.home_games.queries import Listing, own_tables, public_tables
from tables.ledger.actions import wallets
from tables.models import NightId, Player, Tournament
from tables.shared.topics import PUBLIC_GAMES, Reading, Topic, games_of, listing_of

GAP_SECONDS = 3


def lobby_topics(player: Player | None) -> list[Topic]:
    public = Topic("lobby", _read_public, GAP_SECONDS)
    if player is None:
        return [public]
    # Each player's own part needs a separate reading, so it is read less often.
    return [public, Topic(f"lobby {player.pk}", lambda: _read_own(player), GAP_SECONDS, check_seconds=30)]


def _read_public() -> Reading:
    return _reading(public_tables(None), Tournament.objects.filter(is_public=True), PUBLIC_GAMES)


def _read_own(player: Player) -> Reading:
    tournaments = visible_tournaments(player).filter(is_public=False)
    facts, subjects = _reading(own_tables(player), tournaments, games_of(player.pk))
    return Reading((facts, wallets.balance(player)), subjects)


def _reading(tables: list[Listing], tournaments: QuerySet[Tournament], subject: str) -> Reading:
    under_way = {each.pk: each.listed_facts for each in tournaments.filter(ended_at=None)}
    nights = [*(NightId(table=table.id) for table in tables), *(NightId(tournament=pk) for pk in under_way)]
    return Reading((tables, under_way), {subject, *map(listing_of, nights)})
