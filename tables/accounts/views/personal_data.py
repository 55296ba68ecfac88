"""Downloading one's data, and deleting one's account."""

from collections.abc import AsyncIterator

import orjson
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from engine.errors import Illegal
from tables import hooks
from tables.access.ledgers import nights_of
from tables.accounts.actions import deletion
from tables.accounts.forms import DeleteAccountForm, form_page
from tables.accounts.queries.personal_data import personal_data
from tables.accounts.views.identity import is_login_recent, log_in_again
from tables.ledger.queries.night import Night
from tables.ledger.queries.settlement import settlements
from tables.ledger.views.statements import debts_of
from tables.models import Player
from tables.shared import throttles, transactions
from tables.shared.languages import in_english
from tables.shared.requests import logged_in


@never_cache
@require_safe
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    player = logged_in(request)
    try:
        throttles.DOWNLOADS.spend(player.pk)
    except Illegal as refusal:
        messages.error(request, refusal.message)
        return redirect("account")
    return _data_file(player)


@in_english
def _data_file(player: Player) -> StreamingHttpResponse:
    streams = {name: stream(player) for name, stream in hooks.streamed_personal_data.items()}
    parts = _document(orjson.dumps(personal_data(player)), streams)
    transactions.return_connection()
    headers = {"Content-Disposition": 'attachment; filename="pokersite-my-data.json"'}
    return StreamingHttpResponse(parts, content_type="application/json", headers=headers)


async def _document(facts: bytes, streams: dict[str, AsyncIterator[bytes]]) -> AsyncIterator[bytes]:
    """Streams one JSON object. Its last members are long, so they are written as they are read from the database."""
    yield facts.removesuffix(b"}")
    for name, stream in streams.items():
        yield b",%b:[" % orjson.dumps(name)
        comma = b"\n"
        async for lines in stream:
            if lines:
                yield comma + lines.rstrip(b"\n").replace(b"\n", b",\n")
                comma = b",\n"
        yield b"]"
    yield b"}\n"


@never_cache
@form_page
@login_required
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    if player.has_passkey and not player.has_usable_password() and not is_login_recent(request):
        return log_in_again(request, request.path)
    form = DeleteAccountForm(request, player)
    if form.is_valid():
        try:
            deletion.delete_account(player)
        except Illegal as refusal:
            form.add_error(None, refusal.message)
        else:
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("front")
    return form.page("accounts/delete.html", debts=_open_debts(player))


def _open_debts(player: Player) -> list[tuple[Night, list[str]]]:
    """One night of each settle-up in which the player still owes or is owed, with those debts."""
    nights = nights_of(player)
    settled = settlements(nights)
    firsts = {id(settled[night]): (settled[night].night(night), settled[night]) for night in reversed(nights)}
    return [(night, debts) for night, settlement in firsts.values() if (debts := debts_of(settlement, player))]
