"""Who sent a request, and from where."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse

from engine.errors import PokerError
from tables.models import Player


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def logged_in(request: HttpRequest) -> Player:
    """Returns the viewer of a page that is behind `login_required`."""
    if player := viewer(request):
        return player
    raise PermissionDenied


def address_of(request: HttpRequest) -> str:
    """Returns the visitor's own address, even behind a trusted proxy."""
    return str(request.META.get("REMOTE_ADDR", ""))


def refusal_as_json(refusal: PokerError) -> HttpResponse:
    return with_status(JsonResponse({"code": refusal.code, "message": refusal.message}, status=400), refusal)


def with_status(response: HttpResponse, refusal: PokerError | None) -> HttpResponse:
    """Sets the HTTP status of a page that reports a rate limit, so that programs can recognise it."""
    if refusal and "retry_after" in refusal.context:
        response.status_code, response["Retry-After"] = 429, str(refusal.context["retry_after"])
    return response


def blames_origin(csrf_failure: str) -> bool:
    """Whether Django refused a request for the address that it came from. A proxy that is set wrongly causes that."""
    return "Origin checking" in csrf_failure or "Referer checking" in csrf_failure  # English: Django's own words.
