"""Logging a browser in, and turning a visitor into a guest."""

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.http import HttpRequest

from tables.access import guest_refusal, site_rules
from tables.accounts.actions import sessions
from tables.accounts.actions.accounts import create_guest_once
from tables.accounts.actions.players import create_guest
from tables.models import Player, Table, Tournament
from tables.shared import throttles
from tables.shared.requests import address_of, viewer


def become(request: HttpRequest, player: Player) -> None:
    """Logs the browser in as this player. Any previous player is logged out first, which closes their sockets."""
    if viewer(request) not in (None, player):
        logout(request)
    login(request, player)


def keep_only_this_device(request: HttpRequest, player: Player) -> None:
    """A new password ends every session. This renews and stores the current one before its sockets reconnect."""
    request.user = player
    update_session_auth_hash(request, player)
    request.session.save()
    sessions.close_sockets(player)


def become_host(request: HttpRequest, name: str) -> Player:
    """Returns the player who is opening a game, and makes them a guest if they are not logged in. Raises `Illegal`."""
    throttles.NEW_GAMES_NEARBY.spend(address_of(request))
    host = viewer(request) or become_guest(request, name)
    throttles.NEW_GAMES.spend(host.pk)
    return host


def become_guest(request: HttpRequest, name: str, game: Table | Tournament | None = None) -> Player:
    """Raises `Illegal` if the site takes no guests at this game, or no more from this address."""
    if refusal := guest_refusal(site_rules(), game):
        raise refusal
    throttles.NEW_GUESTS.spend(address_of(request))
    browser = request.META.get("CSRF_COOKIE")
    guest = create_guest_once(name, browser) if browser else create_guest(name)
    login(request, guest)
    if guest.username != name:
        messages.info(request, f"Somebody here is called {name} already, so you are {guest.username}.")
    return guest
