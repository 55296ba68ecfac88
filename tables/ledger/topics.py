"""What keeps an open ledger up to date."""

from tables.ledger.queries.settlement import settlement_of
from tables.ledger.views.addresses import Finder
from tables.models import NightId, Player
from tables.shared.topics import Reading, Topic, content_of


def ledger_topics(player: Player | None, find_night: Finder, **address: object) -> list[Topic]:
    night = find_night(player, **address)
    # A tournament's ledger may have a thousand lines, and every hand at any of its tables counts as a change.
    return [Topic(f"ledger {night}", lambda: _read(night), gap_seconds=4 if night.is_tournament else 1)]


def _read(night_id: NightId) -> Reading:
    settlement = settlement_of(night_id)
    nights = [(night.id, night.status, night.hands, night.is_mid_hand, night.lines) for night in settlement.nights]
    merges = [(merge.pk, merge.undone_by_id) for merge in settlement.merges.rows]
    return Reading(
        (nights, settlement.marks, merges, settlement.is_in_club), {content_of(night.id) for night in settlement.nights}
    )
