"""Ending a tournament by agreement. The table stops between hands, so that the stacks do not change during the vote."""

from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from engine.tournament.deals import METHODS
from tables.models import Announcement, Deal, Player, Tournament
from tables.shared import clock
from tables.tournaments.actions import results
from tables.tournaments.actions.announcements import announce
from tables.tournaments.actions.locking import release_tables
from tables.tournaments.actions.registration import seated_entry
from tables.tournaments.commands import AgreeToDeal, DeclineDeal, ProposeDeal
from tables.tournaments.wallet_rules import bank_chips_refusal

DECIDE_MS = 120_000
# Without this wait, one player could stop the game by proposing deal after deal.
AGAIN_AFTER_MS = 60_000


def propose(tournament: Tournament, command: ProposeDeal) -> None:
    if command.method not in METHODS:
        raise Malformed("bad_method", _("A deal goes by one of: %(methods)s.") % {"methods": ", ".join(METHODS)})
    seated_entry(tournament, command.by)
    if not tournament.allows_deal:
        raise Illegal("no_deal", _("A deal can be made at the last table, once entries and rebuys have closed."))
    if refusal := bank_chips_refusal(tournament):
        raise refusal
    if Deal.objects.filter(tournament=tournament).exists():
        raise Illegal("deal_pending", _("A deal has been proposed already."))
    lately = clock.as_datetime(clock.now() - AGAIN_AFTER_MS)
    if Announcement.objects.filter(tournament=tournament, kind="deal_off", at__gt=lately).exists():
        raise Illegal("rate_limited", _("The last deal fell through less than a minute ago. Play on a little."))
    Deal.objects.create(tournament=tournament, method=command.method, proposed_by=command.by)
    announce(tournament, "deal_proposed", command.by, method=command.method)
    release_tables(tournament)


def put_to_the_vote(tournament: Tournament) -> bool:
    """Works out a proposed deal's figures, and returns whether it awaits answers. The director calls this between
    hands.
    """
    deal = Deal.objects.filter(tournament=tournament).first()
    if deal is None:
        return False
    standing = list(tournament.entries.filter(place=None).select_related("player").order_by("-stack", "pk"))
    if set(deal.amounts) != {entry.player.person.id for entry in standing}:
        shares = METHODS[deal.method]([entry.stack for entry in standing], tournament.prizes)
        deal.delete()  # New figures make a new deal with a new id, so that earlier agreements do not count for it.
        Deal.objects.create(
            tournament=tournament,
            method=deal.method,
            proposed_by_id=deal.proposed_by_id,
            amounts={entry.player.person.id: share for entry, share in zip(standing, shares, strict=True)},
            agreed=[entry.player.person.id for entry in standing if entry.player.is_bot],
            lapses_at=clock.now() + DECIDE_MS,
        )
    return True


def answer(tournament: Tournament, command: AgreeToDeal | DeclineDeal) -> None:
    seated_entry(tournament, command.by)
    agrees = isinstance(command, AgreeToDeal)
    deal = Deal.objects.filter(tournament=tournament, pk=command.deal).first()
    if deal is None or (agrees and not deal.amounts):
        raise Illegal("stale", _("That deal is no longer on the table."))
    if not agrees:
        return call_off(tournament, command.by)
    deal.agreed = sorted({*deal.agreed, command.by.person.id})
    deal.save()
    if set(deal.agreed) == set(deal.amounts):
        announce(tournament, "deal_made", method=deal.method)
        results.finish(tournament, deal.amounts)
    return None


def lapse(tournament: Tournament) -> None:
    if tournament.open_tables == 1 and Deal.objects.filter(tournament=tournament, lapses_at__lte=clock.now()).exists():
        call_off(tournament, None)


def call_off(tournament: Tournament, by: Player | None) -> None:
    if Deal.objects.filter(tournament=tournament).delete()[0]:
        announce(tournament, "deal_off", by)
        release_tables(tournament)
