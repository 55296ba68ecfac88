"""The operator's notice that is on show."""

from typing import TypedDict

from tables.models import Notice


class Shown(TypedDict):
    id: int
    text: str


def current_notice() -> Shown | None:
    newest = Notice.objects.order_by("-pk").first()
    return {"id": newest.pk, "text": newest.text} if newest and newest.is_showing else None
