"""The table page. Everything on it goes over its socket, except turning a visitor into a guest."""

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from engine.catalog import GAMES
from engine.errors import Illegal
from tables.access.ledgers import nights_of
from tables.access.removal import ShutOut
from tables.access.tables import access_table
from tables.accounts.forms import NameForm
from tables.accounts.queries.current_games import tables_seating
from tables.accounts.views.identity import become_guest, is_that_you_url
from tables.models.names import MAX_NAME_LENGTH
from tables.play.reactions import REACTIONS
from tables.shared.framing import framed_by_this_site
from tables.shared.games import how_to_play
from tables.shared.requests import logged_in, viewer, with_status
from tables.shared.table_options import OPTIONS


@require_safe
@never_cache
@framed_by_this_site
@gzip_page  # Compression gives nothing away here: docs/security.md says why.
def table_page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        table = access_table(key, viewer(request))
    except ShutOut as removal:
        return removed_page(request, removal)
    if table.key != key:
        return redirect(table)
    games = {game.key: {"name": game.name, "how_to_play": how_to_play(game)} for game in GAMES.values()}
    page: dict[str, object] = {"key": table.key, "release": settings.RELEASE, "games": games, "notes": _notes(request)}
    page["tournament"] = table.tournament and table.tournament.get_absolute_url()
    wording = ("kind", "logged", "logged_off", "rule")
    options = {name: {part: getattr(option, part) for part in wording} for name, option in OPTIONS.items()}
    context = {"table": table, "page": page, "options": options, "max_name_length": MAX_NAME_LENGTH}
    player = viewer(request)
    context["sits_elsewhere"] = player is not None and tables_seating(player).exclude(pk=table.pk).exists()
    return render(request, "play/table.html", context | {"reactions": REACTIONS})


def removed_page(request: HttpRequest, removal: ShutOut) -> HttpResponse:
    context = {"night": removal.night, "has_ledger": removal.night in nights_of(logged_in(request))}
    return render(request, "play/removed.html", context, status=403)


@require_POST
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Makes the visitor a guest. The page then reconnects as that guest and sits down."""
    table = access_table(key, viewer(request))
    form = NameForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"code": "bad_name", "message": form.errors["name"][0]}, status=400)
    if url := is_that_you_url(request, form.cleaned_data["name"], table):
        return JsonResponse({"is_that_you": url})
    try:
        player = viewer(request) or become_guest(request, form.cleaned_data["name"], table)
    except Illegal as refusal:
        return with_status(JsonResponse({"code": refusal.code, "message": refusal.message}, status=403), refusal)
    # Logging in replaces the CSRF token that the page was given.
    return JsonResponse(player.person._asdict() | {"notes": _notes(request), "csrf_token": get_token(request)})


def _notes(request: HttpRequest) -> list[str]:
    return [str(message) for message in get_messages(request)]
