"""Invitations and notices. Both are made from the overview."""

from typing import Any

from django.contrib import admin

from tables.admin.acts import Act
from tables.admin.base import ReadOnlyAdmin
from tables.admin.site import site
from tables.models import Invitation, Notice


class Revoke(Act):
    slug, label, permission = "revoke", "Revoke", "change_invitation"
    about = "Its link stops working. Accounts that it has made stay."

    @classmethod
    def suits(cls, subject: Invitation) -> bool:
        return subject.status == "open"

    def carry_out(self, chosen: dict[str, Any]) -> str:
        Invitation.objects.filter(pk=self.subject.pk).update(is_revoked=True)
        return f"The invitation for {self.subject} is revoked."


@admin.register(Invitation, site=site)
class InvitationAdmin(ReadOnlyAdmin):
    list_display = fields = ("label", "status", "used", "places", "made_at", "expires_at")
    acts = (Revoke,)


@admin.register(Notice, site=site)
class NoticeAdmin(ReadOnlyAdmin):
    list_display = fields = ("text", "sent_at", "ends_at")
