"""A night's ledger, as a page, a sheet and CSV."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.access.ledgers import may_read_results, may_read_settle_up
from tables.ledger.queries.settlement import settlement_of
from tables.ledger.views import context, statements
from tables.ledger.views.addresses import Finder
from tables.shared.languages import in_english
from tables.shared.requests import viewer

EXPORTS = {"ledger": statements.ledger_rows, "payments": statements.payment_rows}
MAX_SEARCH_LENGTH = 40


@require_safe
@never_cache
def ledger(request: HttpRequest, find: Finder, template: str, **address: Any) -> HttpResponse:
    player = viewer(request)
    night_id = find(player, **address)
    settlement = settlement_of(night_id)
    night = settlement.night(night_id)
    may_see = may_read_settle_up(settlement.night_ids, player)
    row_filter = context.RowFilter(player, request.GET.get("q", "").strip()[:MAX_SEARCH_LENGTH])
    longest = max(len(night.lines), len(settlement.names), len(settlement.marks)) if may_see else len(night.lines)
    page = {
        "night": context.heading(night),
        "here": request.path.removesuffix("sheet/"),
        "game_url": night.link_for(player, address.get("key", "")),
        "club_nights": settlement.club_nights,
        "hosts_ended_game": night.is_host(player) and not night.is_open,
        "is_in_club": settlement.is_in_club,
        "search": row_filter.search,
        "may_search": may_read_results(night_id, player) and longest > context.MAX_ROWS,
        "results": context.results(night, row_filter) if may_read_results(night_id, player) else None,
        "merges": context.merges(settlement, night, player, may_see_all=may_see),
        "own": None if may_see else context.own_part(settlement, night, player),
        "settle": context.settle_up(settlement, night, row_filter) if may_see else None,
    }
    return render(request, template, page)


@require_safe
@never_cache
@in_english
def export(request: HttpRequest, find: Finder, name: str, **address: Any) -> HttpResponse:
    night_id = find(viewer(request), **address)
    settlement = settlement_of(night_id)
    if not may_read_settle_up(settlement.night_ids, viewer(request)):
        raise Http404("This game is settled together with others.")
    night = settlement.night(night_id)
    filename = f"{slugify(night.name) or 'game'}-{night.date:%Y-%m-%d}-{name}.csv"
    return statements.csv_download(filename, EXPORTS[name](settlement))
