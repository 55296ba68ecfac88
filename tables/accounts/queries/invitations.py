"""Finding an invitation to the site."""

from engine.errors import Illegal
from tables.models import Invitation


def find_invitation(text: str) -> Invitation:
    """Finds an invitation by its code or its whole link. Raises `Illegal` if it cannot be used."""
    key = text.strip().rpartition("=")[2].lower()
    invitation = Invitation.objects.filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        raise Illegal("bad_invitation", "There is no such invitation. Paste the whole link that you were sent.")
    if invitation.status != "open":
        raise Illegal("bad_invitation", f"That invitation is {invitation.status}. Ask for a new one.")
    return invitation
