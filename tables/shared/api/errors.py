"""One shape for every refusal: the socket's `code`, `message` and `context`."""

import logging
from typing import Any, TypedDict

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.log import log_response
from rest_framework import exceptions

from engine.errors import Malformed, PokerError
from tables.shared import disk
from tables.shared.requests import blames_origin


class Error(TypedDict):
    """`code` never changes. `message` is for people. `context` may hold `field`, `minimum`, `maximum` or `call`."""

    code: str
    message: str
    context: dict[str, Any]


# Any other code gets 400 if the request is malformed, and 409 if the rules forbid it at present.
STATUSES = {
    "not_signed_in": 401,
    "bad_token": 401,
    "read_only": 403,
    "csrf": 403,
    "not_host": 403,
    "may_not_host": 403,
    "not_found": 404,
    "bad_method": 405,
    "too_large": 413,
    "inexpressible": 422,
    "rate_limited": 429,
    "fault": 500,
    "busy": 503,
    "unavailable": 503,
}
_RETRY_SECONDS = {"rate_limited": 10, "busy": 1, "unavailable": 2}


def refuse(error: Exception, request: HttpRequest) -> JsonResponse:
    refusal = _as_refusal(error)
    status = STATUSES.get(refusal.code, 400 if isinstance(refusal, Malformed) else 409)
    body: Error = {"code": refusal.code, "message": refusal.message, "context": refusal.context}
    response = JsonResponse(body, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if refusal.code in _RETRY_SECONDS:
        response["Retry-After"] = str(refusal.context.get("retry_after", _RETRY_SECONDS[refusal.code]))
    if refusal.code == "fault":
        logger = logging.getLogger("django.request")
        log_response("Fault: %s", request.path, response=response, request=request, exception=error, logger=logger)
    return response


def _as_refusal(error: Exception) -> PokerError:
    match error:
        case PokerError():
            return error
        case Http404():
            return PokerError("not_found", str(error))
        case exceptions.ValidationError(detail=dict(problems)):
            field, complaints = next(iter(problems.items()))
            return Malformed("bad_field", f"{field}: {' '.join(map(str, complaints))}", field=field)
        case exceptions.NotAuthenticated():
            return PokerError("not_signed_in", "Send a token, as 'Authorization: Bearer TOKEN', or log in.")
        case exceptions.PermissionDenied() if blames_origin(str(error.detail)):
            return PokerError("csrf", "This came from another address. Behind a proxy, set POKERSITE_URL.")
        case exceptions.PermissionDenied():
            return PokerError("csrf", "With a cookie, send the csrftoken cookie's value as the header X-CSRFToken.")
        case exceptions.MethodNotAllowed():
            return PokerError("bad_method", str(error.detail))
        case RequestDataTooBig():
            return Malformed("too_large", "The request is too large.")
        case SuspiciousOperation() | MultiPartParserError():
            return Malformed("bad_message", "The request could not be read.")
        case OperationalError() if disk.is_cause_of(error):
            return PokerError("unavailable", disk.explanation())
        case OperationalError():
            return PokerError("unavailable", "The database is away. Send the same request again.")
    return PokerError("fault", "Something went wrong on the server.")
