"""Merging two lines of a ledger, and undoing it. No chip, seat or right moves."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.ledger.actions.settling import settle_up_lock
from tables.ledger.queries.night import Night
from tables.ledger.queries.settlement import Settlement, read_nights, settlement_of
from tables.models import Merge, NightId, Player
from tables.models.settling import combined_with
from tables.shared import topics

MAX_MERGES = 200


def merge_lines(night: NightId, by: Player, source: int, target: int) -> None:
    """Puts the results, debts and payments of `source` on the line of `target`, in all the nights of the settle-up."""
    with settle_up_lock():
        settlement = settlement_of(night)
        _require_open_to_merges(settlement, by)
        if source == target or not {source, target} <= settlement.names.keys():
            raise Malformed("bad_parties", _("Choose two different people of this ledger."))
        _record(settlement, [], by, source, target, is_claim=False)


def merge_for_claim(night: NightId, by: Player, holder: int, claimant: int) -> None:
    """Gives the claimant the holder's line, under its name. Neither of them needs to have a line yet."""
    with settle_up_lock():
        settlement = settlement_of(night)
        _require_open_to_merges(settlement, by)
        _record(settlement, [night], by, holder, claimant, is_claim=True)


def undo_merge(night: NightId, by: Player, merge_id: int) -> None:
    """The merge stays on record, with the host who undid it."""
    with settle_up_lock():
        settlement = settlement_of(night)
        _require_open_to_merges(settlement, by)
        merge = next((row for row in settlement.merges.rows if row.pk == merge_id), None)
        if merge is None:
            raise Illegal("no_such_merge", _("That merge is not part of this ledger."))
        affected = combined_with(merge.nights)  # These may have been separated from this night since the merge.
        _require_host(read_nights(affected), by)
        Merge.objects.filter(pk=merge_id, undone_by=None).update(undone_by=by)
        topics.changed(*map(topics.content_of, affected))


def _record(
    settlement: Settlement, also: list[NightId], by: Player, source: int, target: int, *, is_claim: bool
) -> None:
    """The merge names the nights in which `source` has a part, and stays with those if they are separated."""
    if len(settlement.merges.rows) >= MAX_MERGES:
        message = _("A settle-up holds at most %(most)s merges.") % {"most": MAX_MERGES}
        raise Illegal("too_many_merges", message, maximum=MAX_MERGES)
    nights = {*also, *(night.id for night in settlement.nights if _has_part(night, source))}
    nights |= {mark.night for mark in settlement.marks if source in mark.debt[:2] and not mark.is_joint}
    columns = Merge.columns(nights or settlement.night_ids)
    Merge.objects.create(**columns, source_id=source, target_id=target, is_claim=is_claim, merged_by=by)
    topics.changed(*map(topics.content_of, settlement.night_ids))


def _has_part(night: Night, player: int) -> bool:
    return player in (night.rake_to or (night.owner and night.owner.pk), *(line.player for line in night.lines))


def _require_open_to_merges(settlement: Settlement, by: Player) -> None:
    _require_host(settlement.nights, by)
    if settlement.is_in_club:
        raise Illegal("in_club", _("A club has recorded these results. Merge its members there instead."))


def _require_host(nights: Collection[Night], by: Player) -> None:
    if not all(night.is_host(by) for night in nights):
        several = _("This concerns several games, so it takes someone who hosts them all.")
        raise Illegal("not_host", several if len(nights) > 1 else _("Only a host can do that."))
