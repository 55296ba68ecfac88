"""Ending by agreement. The table waits between hands, so that the stacks behind the figures stand still."""

from engine.errors import Illegal, Malformed
from engine.tournament.deals import METHODS
from tables.models import Announcement, Deal, Player, Tournament
from tables.shared import clock
from tables.tournaments.actions import results
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import directing, release_tables, require_running
from tables.tournaments.actions.registration import entry_of

DECIDE_MS = 120_000
# Else one player could stop the game by proposing deal after deal.
AGAIN_AFTER_MS = 60_000


def is_possible(event: Tournament) -> bool:
    """At the last table, once nothing more can be bought."""
    rules = event.format
    is_selling = event.takes_entries or event.sells_rebuys or event.is_within(rules.add_on_level)
    return event.status == Tournament.Status.RUNNING and event.open_tables == 1 and not is_selling


def propose(tournament_id: int, by: Player, method: str) -> None:
    if method not in METHODS:
        raise Malformed("bad_method", f"A deal goes by one of: {', '.join(METHODS)}.")
    with directing(tournament_id) as event:
        _require_still_in(event, by)
        if not is_possible(event):
            raise Illegal("no_deal", "A deal can be made at the last table, once entries and rebuys have closed.")
        if Deal.objects.filter(tournament=event).exists():
            raise Illegal("deal_pending", "A deal has been proposed already.")
        lately = clock.as_datetime(clock.now() - AGAIN_AFTER_MS)
        if Announcement.objects.filter(tournament=event, kind="deal_off", at__gt=lately).exists():
            raise Illegal("rate_limited", "The last deal fell through less than a minute ago. Play on a little.")
        Deal.objects.create(tournament=event, method=method, proposed_by=by)
        announce(event, "deal_proposed", by, method=method)
        release_tables(event)


def put_to_the_vote(event: Tournament) -> bool:
    """Whether a deal is waiting for answers. For the director, when the table is at rest."""
    deal = Deal.objects.filter(tournament=event).first()
    if deal is None:
        return False
    standing = list(event.entries.filter(place=None).select_related("player").order_by("-stack", "pk"))
    if set(deal.amounts) != {entry.player.person.id for entry in standing}:
        shares = METHODS[deal.method]([entry.stack for entry in standing], event.prizes)
        deal.delete()  # Other figures are another deal, with an id of its own.
        Deal.objects.create(
            tournament=event,
            method=deal.method,
            proposed_by_id=deal.proposed_by_id,
            amounts={entry.player.person.id: share for entry, share in zip(standing, shares, strict=True)},
            agreed=[entry.player.person.id for entry in standing if entry.player.is_bot],
            lapses_at=clock.now() + DECIDE_MS,
        )
    return True


def answer(tournament_id: int, by: Player, deal_id: int, *, agrees: bool) -> None:
    """Names the deal, so that nobody agrees to figures that they have not seen."""
    with directing(tournament_id) as event:
        _require_still_in(event, by)
        deal = Deal.objects.filter(tournament=event, pk=deal_id).first()
        if deal is None or (agrees and not deal.amounts):
            raise Illegal("stale", "That deal is no longer on the table.")
        if not agrees:
            return call_off(event, by)
        deal.agreed = sorted({*deal.agreed, by.person.id})
        deal.save()
        if set(deal.agreed) == set(deal.amounts):
            announce(event, "deal_made", method=deal.method)
            results.finish(event, deal.amounts)
        return None


def lapse(event: Tournament) -> None:
    if event.open_tables == 1 and Deal.objects.filter(tournament=event, lapses_at__lte=clock.now()).exists():
        call_off(event, None)


def call_off(event: Tournament, by: Player | None) -> None:
    if Deal.objects.filter(tournament=event).delete()[0]:
        announce(event, "deal_off", by)
        release_tables(event)


def _require_still_in(event: Tournament, player: Player) -> None:
    require_running(event)
    entry = entry_of(event, player.pk)
    if entry.place is not None or entry.is_removed:
        raise Illegal("eliminated", "You are out of the tournament.")
