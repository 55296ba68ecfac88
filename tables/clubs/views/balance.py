"""The club's running balance, and its payments."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.amounts import to_chips
from engine.errors import Malformed
from tables.access.clubs import may_mark_club_payment
from tables.clubs.actions import payments
from tables.clubs.forms.clubs import PaymentForm
from tables.clubs.queries.balance import balance_of
from tables.clubs.queries.members import member_names, merges_in
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.ledger.queries.night import CENT_DECIMALS
from tables.ledger.settle_up import Debt
from tables.models import ClubPayment, Member

PAYMENTS_A_PAGE = 20


def own_balance(me: Member) -> dict[str, Any]:
    """What the club's own page shows."""
    balance = balance_of(me.club)
    return {"net": balance.outstanding.get(me.pk, 0), "due": balance.due_for(me.pk), "last_seen": balance.last_payment}


@club_view("GET")
def balance(request: HttpRequest, me: Member) -> HttpResponse:
    """The viewer's own payments come first."""
    now = balance_of(me.club)
    due = sorted(now.due, key=lambda owed: me.pk not in (owed.payer.pk, owed.payee.pk))
    context = {
        "page": page_of(request, due, PAYMENTS_A_PAGE),
        "last_seen": now.last_payment,
        "totals": [(now.members[pk].name, net) for pk, net in sorted(now.outstanding.items(), key=lambda e: -e[1])],
        "people": list(me.club.members.unmerged().order_by("name_key").values_list("pk", "name")),
        "paid": _paid(me, list(me.club.payments.order_by("-pk")[:5])),
    }
    return render_club(request, me, "clubs/balance.html", context)


@club_view("GET", "POST", back="club_balance")
def all_payments(request: HttpRequest, me: Member) -> HttpResponse:
    """A POST marks a payment."""
    if request.method != "POST":
        page = page_of(request, me.club.payments.order_by("-pk"), PAYMENTS_A_PAGE)
        return render_club(request, me, "clubs/payments.html", {"page": page, "paid": _paid(me, list(page))})
    form = PaymentForm(request.POST)
    for name, errors in form.errors.items():
        raise Malformed("bad_field", _("%(field)s: %(problem)s") % {"field": form[name].label, "problem": errors[0]})
    given = form.cleaned_data
    debt = Debt(given["payer"], given["payee"], to_chips(given["amount"], CENT_DECIMALS))
    payments.mark_paid(me, debt, given["last_seen"])
    return redirect("club_balance", me.club.key)


@club_view("POST", back="club_balance")
def undo_payment(request: HttpRequest, me: Member, payment_id: int) -> HttpResponse:
    payments.undo_payment(me, payment_id)
    return redirect("club_balance", me.club.key)


def _paid(me: Member, marked: list[ClubPayment]) -> list[dict[str, Any]]:
    names, merges = member_names(me.club), merges_in(me.club)
    return [
        {
            "payment": payment,
            "payer": names[payment.payer_id],
            "payee": names[payment.payee_id],
            "by": names.get((payment.undone_by_id if payment.is_undone else payment.marked_by_id) or 0),
            "may_undo": may_mark_club_payment(me, *(merges.get(m, m) for m in (payment.payer_id, payment.payee_id))),
        }
        for payment in marked
    ]
