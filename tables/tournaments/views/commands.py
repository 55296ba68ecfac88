"""The buttons of a tournament's pages. The actions check who may press each one."""

import re
from dataclasses import MISSING, fields, replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from engine.errors import Illegal, Malformed, PokerError
from tables.access.tournaments import access_tournament
from tables.live.messages import checked_command_id
from tables.models import Player
from tables.shared.requests import viewer
from tables.tournaments.actions.write_path import BY_NAME, perform_in_tournament
from tables.tournaments.commands import Command, Remove


@require_POST
def act(request: HttpRequest, key: str) -> HttpResponse:
    """Carries out a button's command. `act` is its value, such as `pause` or `set_level:3`.

    A request with an `id` is safe to send again. A script gets 204, or the refusal.
    """
    tournament, wants_json = (
        access_tournament(key, viewer(request)),
        request.headers.get("Accept") == "application/json",
    )
    try:
        command_id = checked_command_id(request.POST["id"]) if "id" in request.POST else ""
        command = _command(viewer(request), request.POST.get("act", ""))
        if isinstance(command, Remove) and request.POST.get("replace_link"):
            command = replace(command, replace_link=True)
        perform_in_tournament(tournament.pk, command, command_id)
    except PokerError as refusal:
        if wants_json:
            return JsonResponse({"code": refusal.code, "message": refusal.message}, status=400)
        messages.error(request, refusal.message)
    return HttpResponse(status=204) if wants_json else redirect(tournament)


def _command(player: Player | None, value: str) -> Command:
    name, _colon, argument = value.partition(":")
    if player is None:
        raise Illegal("not_signed_in", _("Give your name first."))
    if (kind := BY_NAME.get(name)) is None:
        raise Malformed("unknown_type", _("A tournament has no %(command)s.") % {"command": repr(name[:40])})
    needed = [field for field in fields(kind)[1:] if field.default is MISSING]
    return kind(player, *(_number(argument) if field.type is int else argument for field in needed))


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Malformed("bad_field", _("%(typed)s is not a number.") % {"typed": repr(text[:40])})
    return int(text)
