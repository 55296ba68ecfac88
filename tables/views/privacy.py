"""Downloading one's data, and deleting one's account."""

from collections.abc import AsyncIterator

import orjson
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from engine.errors import Illegal
from engine.history.export import FORMATS
from tables.actions import erasing, throttles
from tables.api import exports
from tables.models import Player
from tables.queries.hand_pages import Filters, Selection
from tables.queries.personal_data import personal_data
from tables.views.account_forms import DeleteAccountForm, form_page
from tables.views.identity import logged_in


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
    parts = _document(orjson.dumps(personal_data(player)), Selection(player, Filters(players=(player.pk,))), player)
    exports.return_connection()
    headers = {"Content-Disposition": 'attachment; filename="pokersite-my-data.json"'}
    return StreamingHttpResponse(parts, content_type="application/json", headers=headers)


async def _document(facts: bytes, hands: Selection, player: Player) -> AsyncIterator[bytes]:
    """One JSON object, whose last member is written as it is read."""
    yield facts.removesuffix(b"}") + b',"hands":['
    comma = b"\n"
    async for lines in exports.stream(hands, player, FORMATS["ndjson"]):
        if lines:
            yield comma + lines.rstrip(b"\n").replace(b"\n", b",\n")
            comma = b",\n"
    yield b"]}\n"


@never_cache
@form_page
@login_required
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    form = DeleteAccountForm(request, player)
    if form.is_valid():
        try:
            erasing.delete_account(player)
        except Illegal as refusal:
            form.add_error(None, refusal.message)
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("front")
    return form.page("site/accounts/delete.html")
