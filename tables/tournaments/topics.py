"""What keeps a tournament's page, its full-screen clock and its tables' pages up to date."""

from tables.access.tournaments import access_tournament
from tables.models import NightId, Player, Tournament
from tables.shared.topics import Reading, Topic, content_of
from tables.tournaments.queries.standings import announcements, pending_deal
from tables.tournaments.views.status import STATUS_REQUESTS_A_SECOND, public_status


def tournament_topics(player: Player | None, key: str) -> list[Topic]:
    """A tournament's topic is read often, because no broadcast says that an outage has stopped the clock."""
    pk = access_tournament(key, player).pk
    return [Topic(f"tournament {pk}", lambda: _read(pk), 1.5, check_seconds=3, pages_a_second=STATUS_REQUESTS_A_SECOND)]


def _read(tournament_id: int) -> Reading:
    tournament = Tournament.objects.get(pk=tournament_id)
    deal = pending_deal(tournament)
    status = public_status(tournament, deal)
    now = status.pop("now")
    if status["ticking"]:  # Pages run the clock themselves, so only a jump in it is a change.
        status["played"] -= now
    stacks = dict(tournament.entries.values_list("pk", "stack"))
    facts = status, stacks, deal and (deal.pk, deal.agreed), announcements(tournament).values_list("pk").first()
    return Reading(facts, {content_of(NightId(tournament=tournament_id))})
