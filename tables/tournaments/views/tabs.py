"""The tabs of a tournament's page. Only the open tab is read, one page at a time."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.catalog import find_game_and_limit
from engine.tournament import levels
from tables.models import Tournament
from tables.models.names import MAX_NAME_LENGTH, tidy_name
from tables.tournaments import wording
from tables.tournaments.queries import standings

PER_PAGE = 50

Context = dict[str, Any]


def tab(tournament: Tournament, query: QueryDict, *, hosts: bool) -> Context:
    """The host's controls link to one more list, which the row of tabs leaves out."""
    names = [name for name in _TABS if name != "tables" or tournament.status == Tournament.Status.RUNNING]
    lists = {name: _TABS[name] for name in names} | ({"hosting": _hosting} if hosts else {})
    chosen = next((name for name in lists if name == query.get("tab")), "players")
    titles = {
        "players": _("Results") if tournament.status == Tournament.Status.FINISHED else _("Players"),
        "tables": _("Tables"),
        "prizes": _("Prizes"),
        "structure": _("Structure"),
        "log": pgettext("list of events", "Log"),
    }
    frame = {
        "tabs": {name: titles[name] for name in names},
        "tab": chosen,
        "tab_template": f"tournaments/tabs/{chosen}.html",
    }
    return frame | lists[chosen](tournament, query)


def _hosting(tournament: Tournament, query: QueryDict) -> Context:
    return {"page": _page(standings.people(tournament), query)}


def _players(tournament: Tournament, query: QueryDict) -> Context:
    name = tidy_name(query.get("name", "").replace("\0", ""))[:MAX_NAME_LENGTH]
    page = _page(range(0 if name else tournament.entrants), query)
    found = standings.standings(tournament, (page.number - 1) * PER_PAGE, PER_PAGE, name)
    rows = [
        {
            "entry": entry,
            "rank": rank,
            "prize": wording.money(tournament, prize) if prize else "",
            "bounties": wording.money(tournament, entry.bounties) if entry.bounties else "",
        }
        for entry, rank, prize in found
    ]
    return {"page": page, "rows": rows, "sought": name, "can_search": tournament.entrants > PER_PAGE}


def _tables(tournament: Tournament, query: QueryDict) -> Context:
    return {"page": _page(standings.open_tables(tournament), query)}


def _prizes(tournament: Tournament, query: QueryDict) -> Context:
    page = _page(list(enumerate(tournament.prizes, 1)), query)
    rows = [
        (place, wording.money(tournament, prize), 100 * prize / (tournament.prize_pool or 1)) for place, prize in page
    ]
    endings = tournament.announcements.filter(kind__in=("deal_made", "closed_idle")).values_list("kind", flat=True)
    ending = endings.first() if tournament.ended_at else None
    return {
        "page": page,
        "rows": rows,
        "bounty": wording.money(tournament, tournament.format.bounty),
        "was_deal": ending == "deal_made",
        "was_closed": ending == "closed_idle",
    }


def _structure(tournament: Tournament, query: QueryDict) -> Context:
    rules = tournament.format
    shown = islice(levels.endless_levels(rules.levels), max(len(rules.levels), tournament.stage.number + 1))
    rows = [(level, wording.span(level.seconds), wording.span(level.break_seconds)) for level in shown]
    chips = max(tournament.entrants, 2) * rules.starting_stack
    return {
        "rows": rows,
        "terms": wording.terms(tournament),
        "estimate": wording.rounded_span(levels.estimated_seconds(rules.levels, max(chips, tournament.chips_in_play))),
        "has_limit": any(find_game_and_limit(game)[1] == "fixed-limit" for game in rules.games),
    }


def _log(tournament: Tournament, query: QueryDict) -> Context:
    page = _page(standings.announcements(tournament), query)
    return {"page": page, "rows": wording.log_lines(page)}


def _page(rows: Any, query: QueryDict) -> "Page[Any]":
    return Paginator(rows, PER_PAGE).get_page(query.get("page"))


_TABS: dict[str, Callable[[Tournament, QueryDict], Context]] = {
    "players": _players,
    "tables": _tables,
    "prizes": _prizes,
    "structure": _structure,
    "log": _log,
}
