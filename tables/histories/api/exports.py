"""Hands as files."""

from dataclasses import replace

from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request

from engine.errors import Illegal
from engine.history.export import FORMATS, Format, Inexpressible
from engine.history.played import PlayedHand
from tables.histories.api.filters import HandFilters, filters_of
from tables.histories.downloads import stream
from tables.histories.queries.hand_pages import Selection
from tables.models.identifiers import as_id
from tables.shared.api.fields import Choice
from tables.shared.api.paging import MAX_PAGE_SIZE
from tables.shared.api.route import Route, documented
from tables.shared.transactions import return_connection

FILES = {(200, format.content_type.partition(";")[0]): OpenApiResponse(str, "A file.") for format in FORMATS.values()}


class ExportQuery(HandFilters):
    format = Choice(list(FORMATS), default="ndjson")
    watched = serializers.BooleanField(default=False, help_text="Include the hands that you were not dealt into.")
    ids = serializers.CharField(
        required=False, help_text=f"Only these hands: up to {MAX_PAGE_SIZE}, with commas between."
    )

    def validate_ids(self, typed: str) -> list[int]:
        ids = [as_id(part.strip()) or 0 for part in typed.split(",")]
        if not all(ids) or len(ids) > MAX_PAGE_SIZE:
            raise serializers.ValidationError(f"Give up to {MAX_PAGE_SIZE} ids of hands, with commas between them.")
        return ids


class Export(Route):
    throttle_scope = "export"

    @documented("export_hands", FILES, query=ExportQuery)
    def get(self, request: Request) -> StreamingHttpResponse:
        """All of your hands that match, oldest first. A hand that the format cannot express is replaced by a notice."""
        asked = self.asked(ExportQuery)
        format, filters = FORMATS[asked["format"]], filters_of(asked, self.caller)
        if not asked["watched"] and self.caller.pk not in filters.players:
            filters = replace(
                filters,
                players=(*filters.players, self.caller.pk) if filters.play else (self.caller.pk, *filters.players),
            )
        selection = Selection(self.caller, filters, asked.get("ids"))
        return_connection()
        headers = _file(format, f"hands-{timezone.now():%Y-%m-%d}{format.many_suffix}")
        return StreamingHttpResponse(stream(selection, self.caller, format), headers=headers)


def one_hand(hand: PlayedHand, format: Format) -> HttpResponse:
    try:
        return HttpResponse(format.write(hand), headers=_file(format, f"hand-{hand.id}{format.suffix}"))
    except Inexpressible as refusal:
        raise Illegal("inexpressible", refusal.reason, hand=hand.id) from None


def _file(format: Format, name: str) -> dict[str, str]:
    """The file's name never contains text that a user typed."""
    return {"Content-Type": format.content_type, "Content-Disposition": content_disposition_header(True, name) or ""}
