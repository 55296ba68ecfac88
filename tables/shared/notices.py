"""Reading the operator's current notice."""

from tables.models import Notice
from tables.shared.protocol import NoticeView


def current_notice() -> NoticeView | None:
    newest = Notice.objects.order_by("-pk").first()
    return {"id": newest.pk, "text": newest.text} if newest and newest.is_showing else None
