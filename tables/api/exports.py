"""Hands as files."""

import threading
from collections.abc import AsyncIterator
from dataclasses import replace

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request

from engine.errors import Illegal
from engine.history.export import FORMATS, Format, Inexpressible
from engine.history.played import PlayedHand
from tables.api.base import Route, documented
from tables.api.fields import Choice
from tables.api.filters import HandFilters, filters_of
from tables.models import Player
from tables.queries.hand_pages import Selection
from tables.queries.hands import filled_in

BATCH = 200

FILES = {(200, format.content_type.partition(";")[0]): OpenApiResponse(str, "A file.") for format in FORMATS.values()}

# This process also serves the tables. However many exports run, they take one thread's share of it, and one connection.
_writing = threading.Lock()


class ExportQuery(HandFilters):
    format = Choice(list(FORMATS), default="ndjson")
    watched = serializers.BooleanField(default=False, help_text="Include the hands that you were not dealt into.")


class Export(Route):
    throttle_scope = "export"

    @documented("export_hands", FILES, query=ExportQuery)
    def get(self, request: Request) -> StreamingHttpResponse:
        """All of your hands that match, oldest first. A notice stands in for each that the format cannot express."""
        asked = self.asked(ExportQuery)
        format, filters = FORMATS[asked["format"]], filters_of(asked, self.caller)
        if not asked["watched"] and self.caller.pk not in filters.players:
            filters = replace(filters, players=(self.caller.pk, *filters.players))
        selection = Selection(self.caller, filters)
        return_connection()
        headers = _file(format, f"hands-{timezone.now():%Y-%m-%d}{format.many_suffix}")
        return StreamingHttpResponse(stream(selection, self.caller, format), headers=headers)


def one_hand(hand: PlayedHand, format: Format) -> HttpResponse:
    try:
        return HttpResponse(format.write(hand), headers=_file(format, f"hand-{hand.id}{format.suffix}"))
    except Inexpressible as refusal:
        raise Illegal("inexpressible", refusal.reason, hand=hand.id) from None


def _file(format: Format, name: str) -> dict[str, str]:
    """No name has a user's text in it."""
    return {"Content-Type": format.content_type, "Content-Disposition": content_disposition_header(True, name) or ""}


async def stream(selection: Selection, viewer: Player, format: Format) -> AsyncIterator[bytes]:
    """Under ASGI, Django would gather an ordinary generator whole before it sent any."""
    after: int | None = 0
    while after is not None:
        text, after = await sync_to_async(_batch)(selection, viewer, format, after)
        yield text


def _batch(selection: Selection, viewer: Player, format: Format, after: int) -> tuple[bytes, int | None]:
    """With the serial to go on from, if there may be more."""
    with _writing:
        try:
            hands = selection.after(after, BATCH)
            text = "".join([_entry(hand, format) for hand in filled_in(hands, viewer)])
        finally:
            return_connection()
    return text.encode(), hands[-1].serial if len(hands) == BATCH else None


def _entry(hand: PlayedHand, format: Format) -> str:
    try:
        return format.entry(hand)
    except Inexpressible as refusal:
        return format.notice(hand.id, refusal.reason)


def return_connection() -> None:
    """Django would keep it until the slowest reader had read the last byte."""
    if not connection.in_atomic_block:
        connection.close()
