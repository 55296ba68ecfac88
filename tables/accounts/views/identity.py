"""Logging a browser in, and turning a visitor into a guest."""

import re

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.access.site import guest_refusal, hosting_refusal, site_rules
from tables.accounts.actions import sessions
from tables.accounts.actions.accounts import create_guest_once
from tables.accounts.actions.passkeys import Site
from tables.accounts.actions.players import create_guest
from tables.accounts.queries.places import place_called
from tables.models import Club, Player, Table, Tournament
from tables.shared import throttles
from tables.shared.requests import address_of, viewer

RECENT_LOGIN_SECONDS = 10 * 60


def become(request: HttpRequest, player: Player) -> None:
    """Logs the browser in as this player. Any previous player is logged out first, which closes their sockets."""
    if viewer(request) not in (None, player):
        logout(request)
    login(request, player)


def is_login_recent(request: HttpRequest) -> bool:
    """A recent login stands in for typing the password again, which an account with only passkeys cannot do."""
    return sessions.seconds_since_login(request) < RECENT_LOGIN_SECONDS


def log_in_again(request: HttpRequest, onward: str) -> HttpResponse:
    messages.info(request, _("Log in again first, to show that it is you."))
    return redirect_to_login(onward)


def passkey_site(request: HttpRequest) -> Site | None:
    """Returns None where a passkey is of no use. Browsers need a secure context and a host name that is no IP address,
    and a cloudflared quick tunnel's name is gone at the next start.
    """
    host = split_domain_port(request.get_host())[0]
    is_secure = request.is_secure() or host.rpartition(".")[2] == "localhost"
    if not is_secure or re.fullmatch(r"[0-9.]+|\[.*|.*\.trycloudflare\.com", host):
        return None
    return Site(host, f"{request.scheme}://{request.get_host()}")


def renew_login(request: HttpRequest, player: Player) -> None:
    """Keeps this device logged in after a change of credentials. The session is stored before sockets reconnect."""
    request.user = player
    update_session_auth_hash(request, player)
    request.session.save()
    sessions.close_sockets(player)


def become_host(request: HttpRequest, name: str) -> Player:
    """Returns the player who is opening a game, and makes them a guest if they are not logged in. Raises `Illegal`."""
    if refusal := hosting_refusal(site_rules(), viewer(request)):
        raise refusal
    throttles.NEW_GAMES_NEARBY.spend(address_of(request))
    host = viewer(request) or become_guest(request, name)
    throttles.NEW_GAMES.spend(host.pk)
    return host


def is_that_you_url(request: HttpRequest, name: str, game: Table | Tournament) -> str | None:
    """Returns the page to send a visitor to if their name is in this game already. Only the site's own pages post
    `ask`, so a program still gets a numbered name at once.
    """
    if isinstance(game, Table) and game.tournament:
        game = game.tournament
    if viewer(request) or "ask" not in request.POST or place_called(game, name) is None:
        return None
    route = "table_claim" if isinstance(game, Table) else "tournament_claim"
    return reverse(route, args=[game.key], query={"name": name})


def become_guest(
    request: HttpRequest, name: str, game: Table | Tournament | Club | None = None, *, explains_name: bool = True
) -> Player:
    """Raises `Illegal` if the site takes no guests at this game, or no more from this address."""
    if refusal := guest_refusal(site_rules(), game):
        raise refusal
    throttles.NEW_GUESTS.spend(address_of(request))
    browser = request.META.get("CSRF_COOKIE")
    guest = create_guest_once(name, browser) if browser else create_guest(name)
    login(request, guest)
    if guest.username != name and explains_name:
        renamed = _("Somebody here is called %(wanted)s already, so you are %(name)s.")
        messages.info(request, renamed % {"wanted": name, "name": guest.username})
    return guest
