"""What keeps the requests for a place up to date, for a game's hosts and for the players whom one concerns."""

from django.db.models import Q
from django.http import Http404

from tables.access.ledgers import hosts_of
from tables.claims.queries import claims_of, game_of, open_claims
from tables.models import NightId, Player
from tables.shared import topics
from tables.shared.topics import Reading, Topic


def claim_topics(player: Player | None, night_id: NightId) -> list[Topic]:
    game = game_of(night_id)
    if not (player and game):
        raise Http404
    is_party = claims_of(night_id).filter(Q(holder=player) | Q(claimant=player)).exists()
    if not (is_party or player.pk in hosts_of(game)):
        raise Http404
    return [Topic(f"claims {night_id}", lambda: _read(night_id), gap_seconds=0.5)]


def _read(night: NightId) -> Reading:
    """A cash table's seat moves when a hand ends, which is a change to the table's content."""
    facts = list(open_claims(night).values_list("pk")), list(claims_of(night).values_list("status"))
    return Reading(facts, {topics.claims_of(night), *([] if night.is_tournament else [topics.content_of(night)])})
