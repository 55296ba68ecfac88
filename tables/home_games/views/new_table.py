"""The page that opens a new table and seats its host."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from engine.errors import PokerError
from tables.accounts.views.hosts_only import hosts_only
from tables.accounts.views.identity import become_host
from tables.accounts.views.members_only import guests_welcome
from tables.home_games.actions.opening import join, open_home_game
from tables.home_games.forms import NewTableForm
from tables.shared.requests import viewer, with_status

USUAL_BLINDS = [(Decimal("0.25"), Decimal("0.50")), (1, 2), (5, 10), (25, 50)]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@guests_welcome
@hosts_only
def new_table(request: HttpRequest) -> HttpResponse:
    host, refused = viewer(request), None
    form = NewTableForm(request.POST if request.method == "POST" else None, host.username if host else None)
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            host = become_host(request, chosen.get("name", ""))
            table = open_home_game(host, form.title(host), form.settings, is_public=chosen["is_public"])
        except PokerError as refusal:
            form.add_error(None, refusal.message)
            refused = refusal
        else:
            join(table, host)
            return redirect(f"{table.get_absolute_url()}#invite")
    return with_status(
        render(request, "home_games/new_table.html", {"form": form, "usual_blinds": USUAL_BLINDS}), refused
    )
