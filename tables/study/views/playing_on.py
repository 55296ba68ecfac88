"""Play on from here. Nothing is stored: each request names the step, a seed and all the moves made so far."""

from contextlib import suppress
from typing import Any

import orjson
from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine import codec
from engine.bots import Decision
from engine.bots.playing_on import Point, play_on, point_in
from engine.errors import Malformed, PokerError
from tables.access.hands import access_hand
from tables.histories.queries.hands import all_events
from tables.models import Hand, Player
from tables.shared import throttles
from tables.shared.requests import logged_in, refusal_as_json

MAX_MOVES = 60


class PointForm(forms.Form):
    step = forms.IntegerField(min_value=0, required=False)


class MovesForm(PointForm):
    seed = forms.CharField(max_length=64)
    moves = forms.CharField(max_length=4_000, required=False)

    def clean_moves(self) -> list[Decision]:
        with suppress(orjson.JSONDecodeError):
            moves = orjson.loads(self.cleaned_data["moves"] or "[]")
            if isinstance(moves, list) and len(moves) <= MAX_MOVES:
                return [codec.decode(Decision, move) for move in moves]
        raise forms.ValidationError(_("Give a JSON list of up to %(most)d moves.") % {"most": MAX_MOVES})


@never_cache
@require_safe
@login_required
def page(request: HttpRequest, pk: int) -> HttpResponse:
    hand = access_hand(pk, player := logged_in(request))
    try:
        step = _read(PointForm(request.GET))["step"] or 0
        point = _point(hand, player, step)
    except PokerError as refusal:
        raise Http404(refusal.message) from None
    facts = {"release": settings.RELEASE, "step": point.step, "events": point.events}
    context = {"hand": hand, "page": facts, "point": point, "went_back": point.step < step}
    return render(request, "study/play_on.html", context)


@never_cache
@require_safe
@login_required
def frames(request: HttpRequest, pk: int) -> HttpResponse:
    hand = access_hand(pk, player := logged_in(request))
    try:
        throttles.MOVES_PLAYED_ON.spend(player.pk)
        asked = _read(MovesForm(request.GET))
        point, decimals = _point(hand, player, asked["step"] or 0), hand.table.summary["decimals"]
        played = play_on(point, asked["seed"], asked["moves"], level="strong", decimals=decimals)
    except PokerError as refusal:
        return refusal_as_json(refusal)
    return JsonResponse({"frames": [frame._asdict() for frame in played]})


def _point(hand: Hand, player: Player, step: int) -> Point:
    if not hand.participants.filter(player=player).exists():
        raise Http404(_("You were not dealt into this hand."))
    return point_in(all_events([hand])[0], player.person.id, step)


def _read(form: forms.Form) -> dict[str, Any]:
    for field, (problem, *_others) in form.errors.items():
        raise Malformed("bad_field", f"{field}: {problem}", field=field)
    return form.cleaned_data
