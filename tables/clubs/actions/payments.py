"""Marking payments in the club's balance, and undoing them. The site moves no money."""

from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.access.clubs import may_mark_club_payment
from tables.clubs.actions.locking import as_member
from tables.clubs.amounts import money
from tables.clubs.limits import MAX_CENTS, MAX_PAYMENTS
from tables.clubs.queries.members import merges_in
from tables.ledger.actions.settling import settle_up_lock
from tables.ledger.settle_up import Debt
from tables.models import Member, Payment
from tables.shared import topics


def mark_paid(by: Member, debt: Debt, last_seen: int) -> None:
    """Records a payment between two members, whether or not it was the one proposed.

    `last_seen` is the id of the latest payment that `by` was shown. It keeps a payment from counting twice if the form
    is sent twice, or if payer and payee both mark it.
    """
    club = by.club
    if not 0 < debt.amount <= MAX_CENTS:
        raise Malformed("bad_amount", _("A payment is above zero, and at most %(most)s.") % {"most": money(MAX_CENTS)})
    with as_member(by):
        parties = club.members.unmerged().in_bulk(debt[:2])
        if len(parties) < 2:
            raise Malformed("bad_parties", _("A payment goes from one member of this club to another."))
        _require_party(by, debt.payer, debt.payee)
        merges = merges_in(club)
        unseen = club.payments.filter(pk__gt=last_seen, is_undone=False).values_list("payer", "payee")
        if any((merges.get(payer, payer), merges.get(payee, payee)) == debt[:2] for payer, payee in unseen):
            names = {"payer": parties[debt.payer].name, "payee": parties[debt.payee].name}
            raise Illegal("stale", _("A payment from %(payer)s to %(payee)s has just been marked.") % names)
        if club.payments.count() >= MAX_PAYMENTS:
            raise Illegal("too_many_payments", _("A club holds at most %(most)d payments.") % {"most": MAX_PAYMENTS})
        club.payments.create(payer_id=debt.payer, payee_id=debt.payee, cents=debt.amount, marked_by=by)


def undo_payment(by: Member, payment_id: int) -> None:
    """The payment stays on record. One that was marked on a game's ledger is undone there too."""
    with settle_up_lock(), as_member(by):
        payment = by.club.payments.filter(pk=payment_id).first()
        if payment is None:
            raise Illegal("no_such_payment", _("This club has no such payment."))
        merges = merges_in(by.club)
        _require_party(by, *(merges.get(party, party) for party in (payment.payer_id, payment.payee_id)))
        by.club.payments.filter(pk=payment_id, is_undone=False).update(is_undone=True, undone_by=by)
        if payment.original_id and payment.night and payment.night.ledger_id:
            Payment.objects.filter(pk=payment.original_id, undone_by=None).update(undone_by=by.player_id)
            topics.changed(topics.content_of(payment.night.ledger_id))


def _require_party(by: Member, payer: int, payee: int) -> None:
    if not may_mark_club_payment(by, payer, payee):
        raise Illegal("not_party", _("Only a host, or the two members in a payment, can mark or undo it."))
