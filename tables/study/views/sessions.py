"""A player's sessions, and the report on one."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import F, FloatField, QuerySet
from django.db.models.functions import Abs, Cast
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.access.hands import visible_hands
from tables.histories.queries.hands import filled_in, outlines
from tables.histories.queries.results import Results
from tables.histories.queries.statistics import totals
from tables.histories.views import report
from tables.histories.wording import outline, signed_blinds
from tables.models import Player, Result
from tables.models.statistics import has_count
from tables.shared.requests import logged_in
from tables.study.queries.sessions import session_around, sessions_until

SESSIONS_A_PAGE = 20
HANDS_SHOWN = 5


@never_cache
@require_safe
@login_required
def sessions(request: HttpRequest) -> HttpResponse:
    until = None
    with suppress(ValueError):
        until = parse_datetime(request.GET.get("until", ""))
    rows, older = sessions_until(logged_in(request), until if until and until.tzinfo else None, SESSIONS_A_PAGE)
    shown = [row._asdict() | {"won": signed_blinds(row.big_blinds)} for row in rows]
    return render(request, "study/sessions.html", {"sessions": shown, "older": older and older.isoformat()})


@never_cache
@require_safe
@login_required
def session(request: HttpRequest, hand_id: int) -> HttpResponse:
    player = logged_in(request)
    if (found := session_around(player, hand_id)) is None:
        raise Http404(_("You have no session with that hand."))
    everything = totals(Results(player, found.results), "stretch")
    played = everything.games()
    kinds = {in_tournaments for _game, in_tournaments in played}
    tournaments = "tournaments" in request.GET if len(kinds) > 1 else True in kinds
    counted = everything.narrowed([game for game, _kind in played], tournaments=tournaments)
    scope = {"kind": "tournaments" if tournaments else "cash"} if len(kinds) > 1 else {}
    link = report.link_to_hands(QueryDict(), first=found.first.isoformat(), last=found.last.isoformat(), **scope)
    in_blinds = {name: Cast(name, FloatField()) / F("big_blind") for name in ("pot", "luck")}
    was_played = has_count("vpip") | has_count("saw_flop")
    context = {
        "session": found,
        "hand_id": hand_id,
        "has_both": len(kinds) > 1,
        "tournaments": tournaments,
        "biggest_pots": _hands(counted.rows.stored.filter(was_played), in_blinds["pot"], player),
        "all_ins": _hands(counted.rows.stored.exclude(luck=0), Abs(in_blinds["luck"]), player),
    }
    return render(request, "study/session.html", context | report.overview(counted, link))


def _hands(results: QuerySet[Result], size: Any, player: Player) -> list[dict[str, Any]]:
    """Returns the few hands that are greatest in `size`, each with its luck."""
    rows = {row.hand_id: row for row in results.order_by(size.desc(), "-hand")[:HANDS_SHOWN]}
    hands = {hand.id: outline(hand) for hand in filled_in(outlines(visible_hands(player).filter(pk__in=rows)), player)}
    return [hands[pk] | {"luck": signed_blinds(row.luck / row.big_blind)} for pk, row in rows.items() if pk in hands]
