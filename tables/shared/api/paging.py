"""Cursors. A client treats them as opaque, and follows the links that hold them."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypedDict, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from engine.errors import Malformed
from tables.shared.api.fields import text

PAGE_SIZE, MAX_PAGE_SIZE = 50, 200

Row = TypeVar("Row", bound=Model)


class Paged(serializers.Serializer[Any]):
    cursor = text("From a page's link.")
    page_size = serializers.IntegerField(default=PAGE_SIZE, min_value=1, help_text=f"{MAX_PAGE_SIZE} at most are sent.")

    def validate_page_size(self, size: int) -> int:
        return min(size, MAX_PAGE_SIZE)


def link(request: Request, cursor: str) -> str:
    """Returns this request's URL with another cursor."""
    disguised = base64.urlsafe_b64encode(cursor.encode()).decode().rstrip("=")
    return replace_query_param(request.build_absolute_uri(), "cursor", disguised)


def read_cursor(disguised: str, pattern: str) -> list[int | None]:
    """Returns the numbers that stand at each `#` of the pattern."""
    with suppress(ValueError):
        cursor = base64.urlsafe_b64decode(disguised + "==").decode()
        if found := re.fullmatch(pattern.replace("#", "([0-9]{1,18})"), cursor):
            return [None if number is None else int(number) for number in found.groups()]
    raise Malformed("bad_cursor", "This is not a cursor of this list. Follow a page's link as it is.", field="cursor")


def newest_first(request: Request, asked: dict[str, Any], rows: QuerySet[Row], show: Callable[[Row], Any]) -> Response:
    if "cursor" in asked:
        rows = rows.filter(pk__lt=read_cursor(asked["cursor"], "below #")[0])
    size = asked["page_size"]
    page = list(rows.order_by("-pk")[: size + 1])
    more = link(request, f"below {page[size - 1].pk}") if page[size:] else None
    return Response({"results": [show(row) for row in page[:size]], "next": more})


def page_of(row: Any) -> type:
    """Describes the response of `newest_first` for the schema."""
    make: Any = TypedDict
    page: type = make(f"{row.__name__}Page", {"results": list[row], "next": str | None})
    return page
