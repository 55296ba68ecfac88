"""Marking payments, and combining nights into one settle-up."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from engine.amounts import MAX_CHIPS, format_number
from engine.errors import Illegal, Malformed
from tables import hooks
from tables.access.ledgers import may_mark_payment, may_read_settle_up
from tables.ledger.queries.night import CENT_DECIMALS
from tables.ledger.queries.settlement import Settlement, read_nights, settlement_of
from tables.ledger.settle_up import Debt
from tables.models import ClubNight, CombinedNight, NightId, Payment, Player
from tables.models.settling import combined_with
from tables.shared import topics
from tables.shared.transactions import advisory_lock

MAX_NIGHTS = 100
MAX_PAYMENTS = 10_000
MAX_CENTS = 100 * 10 * MAX_CHIPS


def mark_paid(night: NightId, by: Player, debt: Debt, last_seen: int) -> None:
    """Records a payment that was made, whether or not it is still the one proposed.

    `last_seen` is the id of the latest payment that `by` was shown. If payer and payee both mark a payment at once, it
    keeps the payment from counting twice.
    """
    with settle_up_lock():
        settlement = settlement_of(night)
        _require_party(settlement, night, by, debt.payer, debt.payee)
        if debt.payer == debt.payee or not {debt.payer, debt.payee} <= settlement.names.keys():
            raise Malformed("bad_parties", _("A payment goes from one player of this game to another."))
        if not 0 < debt.amount <= MAX_CENTS or debt.amount % 10 ** (CENT_DECIMALS - settlement.decimals):
            raise Malformed("bad_amount", _("A payment is an amount above zero that this game's chips can make."))
        if len(settlement.marks) >= MAX_PAYMENTS:
            message = _("A settle-up holds at most %(most)s payments.") % {"most": format_number(MAX_PAYMENTS)}
            raise Illegal("too_many_payments", message)
        for other in settlement.marks:
            if other.id > last_seen and not other.undone_by and other.debt[:2] == debt[:2]:
                payer, payee = settlement.names[debt.payer], settlement.names[debt.payee]
                message = _("%(name)s has just marked a payment from %(payer)s to %(payee)s.")
                raise Illegal("stale", message % {"name": other.marked_by, "payer": payer, "payee": payee})
        Payment.objects.create(
            **night.columns,
            is_joint=len(settlement.nights) > 1,
            payer_id=debt.payer,
            payee_id=debt.payee,
            cents=debt.amount,
            marked_by=by,
        )
        _payments_changed(night)


def undo_payment(night: NightId, by: Player, payment_id: int) -> None:
    """Undoes a payment. The payment stays on record, with the player who undid it."""
    with settle_up_lock():
        settlement = settlement_of(night)
        mark = next((mark for mark in settlement.marks if mark.id == payment_id), None)
        if mark is None:
            raise Illegal("no_such_payment", _("That payment is not part of this settle-up."))
        _require_party(settlement, night, by, mark.debt.payer, mark.debt.payee)
        Payment.objects.filter(pk=payment_id, undone_by=None).update(undone_by=by)
        _payments_changed(night)


def combine(nights: Collection[NightId], by: Player) -> None:
    """Combines nights, with their payments, into one settle-up. A night that is already combined brings its whole
    group.
    """
    if len(set(nights)) < 2:
        raise Malformed("too_few_nights", _("Choose at least two games to settle together."))
    with settle_up_lock():
        ids = combined_with(nights)
        if len(ids) > MAX_NIGHTS:
            raise Illegal(
                "too_many_nights", _("At most %(most)s games can be settled together.") % {"most": MAX_NIGHTS}
            )
        if sum(night.is_host(by) for night in read_nights(ids)) < len(ids):
            raise Illegal("not_host", _("Only someone who hosts all of those games can settle them together."))
        if ClubNight.objects.filter(NightId.among(ids)).exists():
            raise Illegal("in_a_club", _("A club's game is settled in the club's balance, and with no other game."))
        group = uuid4()
        CombinedNight.objects.filter(NightId.among(ids)).delete()
        CombinedNight.objects.bulk_create(CombinedNight(**night.columns, group=group) for night in ids)
        topics.changed(*map(topics.content_of, ids))


def separate(night: NightId, by: Player) -> None:
    if not read_nights([night])[0].is_host(by):
        raise Illegal("not_host", _("Only a host can do that."))
    with settle_up_lock():
        ids = combined_with([night])
        joint = Payment.objects.filter(NightId.among(ids), is_joint=True)
        if joint.filter(undone_by=None).exists():
            raise Illegal("jointly_paid", _("Payments have been marked for these games together. Undo those first."))
        joint.delete()  # Joint payments are deleted because they reveal people and amounts from the other nights.
        CombinedNight.objects.filter(NightId.among(ids)).delete()
        topics.changed(topics.content_of(night))


def _payments_changed(night: NightId) -> None:
    for hook in hooks.payments_changed:
        hook(night)
    topics.changed(topics.content_of(night))


def _require_party(settlement: Settlement, night: NightId, by: Player, payer: int, payee: int) -> None:
    if not may_read_settle_up(settlement.night_ids, by):
        raise Illegal("not_party", _("A host has removed you, so ask them to record this payment."))
    if not may_mark_payment(settlement.night(night).hosts, by, payer, payee):
        raise Illegal("not_party", _("Only a host, or the two players in a payment, can mark it."))


@contextmanager
def settle_up_lock() -> Iterator[None]:
    """Takes one lock for all settle-ups. That is enough because these writes are rare, and simpler because combining
    changes which nights a write affects.
    """
    with transaction.atomic():
        advisory_lock("settling")
        yield
