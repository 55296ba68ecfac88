"""Turning notifications on and off in one browser, and keeping them in its language."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import get_language
from django.views import i18n
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.errors import PokerError
from tables.push import subscriptions
from tables.push.keys import site_key
from tables.shared import throttles
from tables.shared.languages import ENGLISH, supported
from tables.shared.requests import logged_in, refusal_as_json


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser knows a service worker by its address, so this one must not change between releases."""
    source = Path(str(finders.find("js/shared/service-worker.js")))
    return HttpResponse(source.read_bytes(), content_type="text/javascript")


@require_safe
@never_cache
@login_required
def key(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"key": site_key().for_browsers})


@require_POST
@login_required
def subscribe(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    fields = {name: request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")}
    try:
        throttles.SUBSCRIPTIONS.spend(player.pk)
        subscriptions.subscribe(player, request.session.session_key or "", get_language() or ENGLISH, **fields)
    except PokerError as refusal:
        return refusal_as_json(refusal)
    return HttpResponse(status=204)


@require_POST
@login_required
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(request.session.session_key or "")
    return HttpResponse(status=204)


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view, after which this browser's notifications are in the new language too."""
    response = i18n.set_language(request)
    if (chosen := response.cookies.get(settings.LANGUAGE_COOKIE_NAME)) and request.session.session_key:
        subscriptions.change_language(request.session.session_key, supported(chosen.value))
    return response
