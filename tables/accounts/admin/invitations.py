"""The admin's list of invitations to the site. New ones are made from the overview page."""

from typing import Any

from tables.models import Invitation
from tables.shared.admin.acts import Act
from tables.shared.admin.model_admins import ReadOnlyAdmin


class Revoke(Act):
    slug, label, permission = "revoke", "Revoke", "change_invitation"
    about = "Its link stops working. Accounts that it has made stay."

    @classmethod
    def suits(cls, subject: Invitation) -> bool:
        return subject.status == "open"

    def carry_out(self, chosen: dict[str, Any]) -> str:
        Invitation.objects.filter(pk=self.subject.pk).update(is_revoked=True)
        return f"The invitation for {self.subject} is revoked."


class InvitationAdmin(ReadOnlyAdmin):
    list_display = fields = ("label", "status", "used", "places", "made_at", "expires_at")
    acts = (Revoke,)
