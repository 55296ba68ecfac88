"""Parts of pages that the table fetches into its sheets."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from engine.errors import PokerError
from engine.table import commands
from tables.access.tables import access_home_game, access_table, hosts_table, may_know_table_link
from tables.home_games.forms import ChangeForm
from tables.models import Player
from tables.play.write_path import perform
from tables.shared import links
from tables.shared.requests import viewer


@require_safe
@never_cache
def invite(request: HttpRequest, key: str) -> HttpResponse:
    player = viewer(request)
    table = access_table(key, player)
    if not may_know_table_link(table, player, key):
        raise Http404("There is no table at this link.")
    url = links.shareable(request, table.get_absolute_url())
    context = {"table": table, "url": url, "reach": links.reach(url), "qr": links.qr_svg(url)}
    return render(request, "home_games/invite.html", context)


@require_safe
@never_cache
def hosts(request: HttpRequest, key: str, with_restricted: bool = False) -> HttpResponse:
    """Returns the hosts' names by id, because a frame names only the players who are seated."""
    player = viewer(request)
    state = access_home_game(key, player).state()
    if not hosts_table(state, player):
        raise PermissionDenied("Only a host can list the hosts.")
    listed = (*state.hosts, *state.shut_out, *state.muted) if with_restricted else state.hosts
    return JsonResponse(dict(Player.objects.filter(pk__in=listed).values_list("pk", "username")))


@require_http_methods(["GET", "POST"])
@never_cache
def settings(request: HttpRequest, key: str) -> HttpResponse:
    """Returns the settings form with any errors, or 204 once the changes are made."""
    host = viewer(request)
    table = access_home_game(key, host)
    state = table.state()
    if host is None or not hosts_table(state, host):
        raise PermissionDenied("Only a host can change the game.")
    base = ChangeForm.read_shown(request.POST.get("shown", "")) or state.next_settings or state.settings
    form = ChangeForm(request.POST if request.method == "POST" else None, base)
    if form.is_valid():
        try:
            perform(table.pk, commands.Configure(host.person, form.changes()))
        except PokerError as refusal:
            form.refuse(refusal)
        else:
            return HttpResponse(status=204)
    return render(request, "home_games/change_settings.html", {"form": form})
