"""The notice that is on show: the operator's, or the site's own about a full disk."""

from tables.models import Notice
from tables.shared import disk
from tables.shared.protocol import NoticeView

FULL_DISK = -1  # No stored notice has this id.


def current_notice() -> NoticeView | None:
    if disk.is_full():
        return {"id": FULL_DISK, "text": disk.explanation()}
    newest = Notice.objects.order_by("-pk").first()
    return {"id": newest.pk, "text": newest.text} if newest and newest.is_showing else None
