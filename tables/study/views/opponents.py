"""The sheet that opens when a seat is tapped: the viewer's note on its player, and that player's figures."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from engine.catalog import find_game_and_limit
from engine.errors import PokerError
from tables.access.tables import access_table, shows_figures
from tables.histories.views import report
from tables.histories.wording import HABITS
from tables.models import Player
from tables.models.study import MAX_NOTE_LENGTH
from tables.shared.requests import logged_in
from tables.study.actions.notes import write_note
from tables.study.queries.opponents import recent_figures

AT_THE_TABLE = (
    "vpip",
    "pfr",
    "three_bet",
    "steal",
    "fold_to_steal",
    "fold_to_three_bet",
    "c_bet",
    "fold_to_c_bet",
    "aggression",
)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def at_table(request: HttpRequest, key: str, pk: int) -> HttpResponse:
    me = logged_in(request)
    table = access_table(key, me)
    state = table.state()
    # A note can still be saved just after its player has left.
    has_played = request.method == "POST" and table.hands.filter(participants__player=pk).exists()
    if state.seat_of(str(pk)) is None and not has_played:
        raise Http404(_("That player is not at this table."))
    subject = Player.objects.get(pk=pk)
    if request.method == "POST":
        try:
            write_note(me, subject, request.POST.get("text", ""))
        except PokerError as refusal:
            return JsonResponse({"code": refusal.code, "message": refusal.message}, status=400)
        return HttpResponse(status=204)
    context: report.Context = {
        "subject": subject,
        "note": me.notes.filter(subject=subject).first(),
        "longest": MAX_NOTE_LENGTH,
    }
    if shows_figures(table, state):
        game, limit = find_game_and_limit(state.game)
        figures = recent_figures(subject, me, f"{game.key}:{limit}")
        habits = dict(zip(HABITS, report.habits(figures, report.no_link), strict=True))
        context |= {"figures": figures, "habits": [habits[name] for name in AT_THE_TABLE]}
    return render(request, "study/player_at_table.html", context)
