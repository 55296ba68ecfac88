"""The buttons of a tournament's pages. Who may press which is for the actions to say."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from engine.errors import Illegal, Malformed, PokerError
from tables.access import access_tournament
from tables.models import Player
from tables.shared.requests import viewer
from tables.tournaments.actions import deals, hosting, registration

_PLAIN: dict[str, Callable[[int, Player], None]] = {
    "register": registration.register,
    "unregister": registration.unregister,
    "rebuy": registration.rebuy,
    "decline_rebuy": registration.decline_rebuy,
    "add_on": registration.add_on,
    "start": hosting.start,
    "pause": hosting.pause,
    "resume": lambda event, by: hosting.pause(event, by, paused=False),
    "add_bot": hosting.add_bot,
    "cancel": hosting.cancel,
}
_WITH_ARGUMENT: dict[str, Callable[[int, Player, str], None]] = {
    "set_level": lambda event, by, level: hosting.set_level(event, by, _number(level)),
    "remove": lambda event, by, player: hosting.remove(event, by, _number(player)),
    "propose": deals.propose,
    "agree": lambda event, by, deal: deals.answer(event, by, _number(deal), agrees=True),
    "decline": lambda event, by, deal: deals.answer(event, by, _number(deal), agrees=False),
}


@require_POST
def act(request: HttpRequest, key: str) -> HttpResponse:
    """`act` is a button's value, such as `pause` or `set_level:3`. A script gets 204 or the refusal."""
    event, wants_json = access_tournament(key), request.headers.get("Accept") == "application/json"
    try:
        _carry_out(event.pk, viewer(request), request.POST.get("act", ""))
    except PokerError as refusal:
        if wants_json:
            return JsonResponse({"code": refusal.code, "message": refusal.message}, status=400)
        messages.error(request, refusal.message)
    return HttpResponse(status=204) if wants_json else redirect(event)


def _carry_out(event: int, player: Player | None, value: str) -> None:
    name, _, argument = value.partition(":")
    if player is None:
        raise Illegal("not_signed_in", "Give your name first.")
    if name in _PLAIN:
        return _PLAIN[name](event, player)
    if name in _WITH_ARGUMENT:
        return _WITH_ARGUMENT[name](event, player, argument)
    raise Malformed("unknown_type", f"A tournament has no {name[:40]!r}.")


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Malformed("bad_field", f"{text[:40]!r} is not a number.")
    return int(text)
