"""Finding an invitation to the site."""

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.models import Invitation


def find_invitation(text: str) -> Invitation:
    """Finds an invitation by its code or its whole link. Raises `Illegal` if it cannot be used."""
    key = text.strip().rpartition("=")[2].lower()
    invitation = Invitation.objects.filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        raise Illegal("bad_invitation", _("There is no such invitation. Paste the whole link that you were sent."))
    if invitation.status != "open":
        reasons = {
            "revoked": _("That invitation is revoked. Ask for a new one."),
            "used up": _("That invitation is used up. Ask for a new one."),
            "expired": _("That invitation is expired. Ask for a new one."),
        }
        raise Illegal("bad_invitation", reasons[invitation.status])
    return invitation
