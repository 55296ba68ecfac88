"""Who may become a player. Whoever is one already stays one, whatever the rules become."""

from engine.errors import Illegal
from tables.models import Invitation, SiteRules, Table, Tournament

Registration = SiteRules.Registration

CLOSED = "This site is taking no new players. If you have an account, log in."


def site_rules() -> SiteRules:
    return SiteRules.objects.first() or SiteRules()


def guest_refusal(rules: SiteRules, game: Table | Tournament | None = None) -> Illegal | None:
    """Why a stranger cannot become a guest, at this game or else at the front door."""
    if rules.registration == Registration.CLOSED:
        return Illegal("site_closed", CLOSED)
    if rules.registration == Registration.OPEN:
        return None if rules.allows_guests else Illegal("no_guests", "This site takes no guests. Sign up, or log in.")
    if rules.allows_guests and game and _invites(game):
        return None
    way_in = "your invitation or a friend's private game" if rules.allows_guests else "your invitation"
    return Illegal("invite_only", f"This site is by invitation. Open the link to {way_in}, or log in.")


def find_invitation(text: str) -> Invitation:
    """By its code or its whole link. Raises `Illegal` unless it can be used."""
    key = text.strip().rpartition("=")[2].lower()
    invitation = Invitation.objects.filter(key=key).first() if key.isalnum() else None
    if invitation is None:
        raise Illegal("bad_invitation", "There is no such invitation. Paste the whole link that you were sent.")
    if invitation.status != "open":
        raise Illegal("bad_invitation", f"That invitation is {invitation.status}. Ask for a new one.")
    return invitation


def _invites(game: Table | Tournament) -> bool:
    """A private game's link is its host's invitation. A guest's is not, or one guest would open the site to all."""
    if isinstance(game, Table) and game.tournament:
        game = game.tournament
    is_over = game.is_closed if isinstance(game, Table) else game.ended_at is not None
    host = game.owner
    return not game.is_public and not is_over and host is not None and host.is_active and not host.is_guest
