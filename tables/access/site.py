"""Who may join the site, and host on it. A change to the rules for joining never shuts out an existing player."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.errors import Illegal
from tables.models import Player, SiteRules, Table, Tournament
from tables.models.clubs import Club, Member

Registration = SiteRules.Registration
CLOSED = gettext_lazy("This site is taking no new players. If you have an account, log in.")


def site_rules() -> SiteRules:
    return SiteRules.objects.first() or SiteRules()


def guest_refusal(rules: SiteRules, game: Table | Tournament | Club | None = None) -> Illegal | None:
    """Returns why a visitor cannot become a guest at this game or club, or on the front page if none is given."""
    if rules.registration == Registration.CLOSED:
        return Illegal("site_closed", str(CLOSED))
    if rules.registration == Registration.OPEN:
        return (
            None if rules.allows_guests else Illegal("no_guests", _("This site takes no guests. Sign up, or log in."))
        )
    if rules.allows_guests and game and _invites(game):
        return None
    if rules.allows_guests:
        ways = _("This site is by invitation. Open the link to your invitation or a friend's private game, or log in.")
    else:
        ways = _("This site is by invitation. Open the link to your invitation, or log in.")
    return Illegal("invite_only", ways)


def hosting_refusal(rules: SiteRules, player: Player | None) -> Illegal | None:
    """Returns why this player or visitor cannot open a table or a tournament. Games that are open go on."""
    if rules.hosting == SiteRules.Hosting.STAFF and not (player and player.is_staff):
        return Illegal("may_not_host", _("On this site, only its admins and staff open games. Ask one of them."))
    if rules.hosting == SiteRules.Hosting.ACCOUNTS and (player is None or player.is_guest):
        return Illegal("may_not_host", _("On this site, hosting needs an account. Log in, or set a password first."))
    return None


def _invites(game: Table | Tournament | Club) -> bool:
    """A private game's link counts as an invitation unless a guest hosts it, since any guest could then let everyone
    in. So does a club's join link, unless only guests own the club.
    """
    if isinstance(game, Club):
        owners = game.members.with_access().filter(role=Member.Role.OWNER).select_related("player")
        return any(owner.player and not owner.player.is_guest for owner in owners)
    if isinstance(game, Table) and game.tournament:
        game = game.tournament
    is_over = game.is_closed if isinstance(game, Table) else game.ended_at is not None
    host = game.owner
    return not game.is_public and not is_over and host is not None and host.is_active and not host.is_guest
