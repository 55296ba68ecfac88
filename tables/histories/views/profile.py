"""A player's results and style, over the hands that the visitor may see. Their own can be filtered."""

from typing import Any, Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.wording import game_title
from tables.histories.forms import HandFilter
from tables.histories.queries.filters import Filters
from tables.histories.queries.results import results
from tables.histories.queries.statistics import Split, Totals, totals
from tables.histories.views import report
from tables.models import Player
from tables.shared.engine_names import local_name
from tables.shared.requests import viewer

_SPLITS: dict[str, Split] = {"positions": "position", "cards": "starting_hand"}
_COLOURS: dict[str, Literal["raised", "won"]] = {"raised": "raised", "won": "won"}


@never_cache
@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    """A game that matches none of the hands is ignored."""
    player, asked = get_object_or_404(Player, pk=pk), request.GET.copy()
    is_mine, game = player == viewer(request), asked.pop("game", [""])[-1]
    form = HandFilter(asked, player, is_for_statistics=True) if is_mine else None
    context: dict[str, Any] = {"player": player, "is_mine": is_mine, "form": form}
    if form and not form.is_valid():
        return render(request, "histories/profile.html", context, status=400)
    show = request.GET.get("show", "")
    split = _SPLITS.get(show, "stretch") if is_mine or show != "cards" else "stretch"
    rows = totals(results(player, viewer(request), form.filters() if form else Filters()), split)
    played = rows.games()
    if not played and not is_mine:
        # Otherwise anyone could list all the players' names by trying ids.
        raise Http404(_("There is no such player."))
    if played:
        kinds = {in_tournaments for _, in_tournaments in played}
        tournaments = "tournaments" in request.GET if len(kinds) > 1 else True in kinds
        games = {game: local_name(game_title(game)) for game, kind in sorted(played) if kind == tournaments}
        context |= {"has_both": len(kinds) > 1, "tournaments": tournaments, "games": games, "game": game}
        narrowed = rows.narrowed([game] if game in games else games, tournaments=tournaments)
        scope = {"kind": "tournaments" if tournaments else "cash"} if len(kinds) > 1 else {}
        scope |= {"variant": game} if game in games else {}
        link = report.link_to_hands(asked, **scope) if is_mine else report.no_link
        context |= _part(request, narrowed, link, split)
    return render(request, "histories/profile.html", context)


def _part(request: HttpRequest, rows: Totals, link: report.Link, split: Split) -> report.Context:
    if split == "position":
        return {"show": "positions"} | report.by_position(rows, link)
    if split == "starting_hand":
        return {"show": "cards"} | report.grid(rows, link, _COLOURS.get(request.GET.get("colour", ""), "played"))
    return {"show": ""} | report.overview(rows, link)
