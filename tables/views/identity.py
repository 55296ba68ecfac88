"""Who is asking, and how a stranger becomes a guest."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from engine.errors import PokerError
from tables.actions import sessions, throttles
from tables.actions.accounts import create_guest_once
from tables.actions.players import create_guest
from tables.models import Player, Table, Tournament
from tables.models.names import MAX_NAME_LENGTH, tidy_name, validate_name
from tables.queries.door import guest_refusal, site_rules


class NameField(forms.CharField):
    def __init__(self, label: str = "Your name") -> None:
        widget = forms.TextInput({"autocomplete": "nickname", "autocapitalize": "words", "spellcheck": "false"})
        errors = {"required": "Type a name.", "max_length": f"A name has at most {MAX_NAME_LENGTH} characters."}
        super().__init__(
            label=label, max_length=MAX_NAME_LENGTH, validators=[validate_name], widget=widget, error_messages=errors
        )

    def to_python(self, value: object) -> str:
        return tidy_name(super().to_python(value) or "")


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def logged_in(request: HttpRequest) -> Player:
    """The viewer of a page that is behind `login_required`."""
    if player := viewer(request):
        return player
    raise PermissionDenied


def become(request: HttpRequest, player: Player) -> None:
    """Whoever the browser was before is logged out first, which closes their sockets."""
    if viewer(request) not in (None, player):
        logout(request)
    login(request, player)


def keep_only_this_device(request: HttpRequest, player: Player) -> None:
    """A new password voids every session. This one is renewed and stored before its sockets connect again."""
    request.user = player
    update_session_auth_hash(request, player)
    request.session.save()
    sessions.close_sockets(player)


def address_of(request: HttpRequest) -> str:
    """The visitor's own, behind a trusted proxy too."""
    return str(request.META.get("REMOTE_ADDR", ""))


def with_status(response: HttpResponse, refusal: PokerError | None) -> HttpResponse:
    """A page that reports a throttle says so to programs too."""
    if refusal and "retry_after" in refusal.context:
        response.status_code, response["Retry-After"] = 429, str(refusal.context["retry_after"])
    return response


def become_host(request: HttpRequest, name: str) -> Player:
    """Whoever is opening a game, made a guest if need be. Raises `Illegal`."""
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
