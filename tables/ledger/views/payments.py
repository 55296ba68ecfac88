"""Marking payments, merging lines and separating nights. A script gets JSON back, and a form gets the ledger page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from engine.amounts import to_chips
from engine.errors import Malformed, PokerError
from tables.access.ledgers import access_ledger
from tables.ledger.actions import merging, settling
from tables.ledger.queries.night import CENT_DECIMALS
from tables.ledger.settle_up import Debt
from tables.models import NightId, Player
from tables.shared.fields import AmountField
from tables.shared.requests import viewer


class PaymentForm(forms.Form):
    payer = forms.IntegerField(label=pgettext_lazy("payer", "From"))
    payee = forms.IntegerField(label=pgettext_lazy("payee", "To"))
    amount = AmountField(_("Amount"), required=True)
    last_seen = forms.IntegerField()


class MergeForm(forms.Form):
    source = forms.IntegerField(label=pgettext_lazy("ledger line to merge", "Move"))
    target = forms.IntegerField(label=pgettext_lazy("ledger line to keep", "Onto"))


def _on_a_book(change: Callable[..., None]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, night_id: NightId, **arguments: int) -> HttpResponse:
        player = viewer(request)
        access_ledger(night_id, player)
        is_script = request.headers.get("Accept") == "application/json"
        try:
            change(request, night_id, player, **arguments)
        except PokerError as refusal:
            if is_script:
                status = 403 if refusal.code in ("not_party", "not_host") else 400
                return JsonResponse({"code": refusal.code, "message": refusal.message}, status=status)
            messages.error(request, refusal.message)
        return HttpResponse(status=204) if is_script else redirect("ledger", night_id)

    return view


@_on_a_book
def mark_paid(request: HttpRequest, night: NightId, player: Player) -> None:
    given = _cleaned(PaymentForm(request.POST))
    debt = Debt(given["payer"], given["payee"], to_chips(given["amount"], CENT_DECIMALS))
    settling.mark_paid(night, player, debt, given["last_seen"])


@_on_a_book
def undo_payment(request: HttpRequest, night: NightId, player: Player, payment: int) -> None:
    settling.undo_payment(night, player, payment)


@_on_a_book
def separate(request: HttpRequest, night: NightId, player: Player) -> None:
    settling.separate(night, player)


@_on_a_book
def merge_lines(request: HttpRequest, night: NightId, player: Player) -> None:
    merging.merge_lines(night, player, **_cleaned(MergeForm(request.POST)))


@_on_a_book
def undo_merge(request: HttpRequest, night: NightId, player: Player, merge: int) -> None:
    merging.undo_merge(night, player, merge)


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise Malformed("bad_field", f"{form[name].label}: {errors[0]}")
    return form.cleaned_data
