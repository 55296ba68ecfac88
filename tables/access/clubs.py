"""Who may see and do what in a club. To anyone outside it, staff included, a club does not exist."""

from django.http import Http404
from django.utils.translation import gettext as _

from tables.access import may_play
from tables.models import Club, ClubNight, Member, Player, Token
from tables.models.clubs import MemberQuerySet

Role = Member.Role


def memberships(viewer: Player | None) -> MemberQuerySet:
    """The viewer's own member in each club that they may open."""
    if viewer is None:
        return Member.objects.none()
    return Member.objects.with_access().filter(player=viewer).select_related("club")


def access_club(key: str, viewer: Player | None) -> Member:
    """Returns the viewer's own member, whose `club` is loaded. The key in a club's address lets nobody in."""
    me = memberships(viewer).filter(club__key=key.lower()).first() if key.isalnum() else None
    if me is None:
        raise Http404(_("There is no such club among yours."))
    return me


def access_club_by_join_key(join_key: str) -> Club:
    """Anyone with the join link may see the club's name and join it, unless its only owner is banned."""
    owners = Member.objects.with_access().filter(role=Role.OWNER)
    owner = owners.filter(club__join_key=join_key.lower()).select_related("club").first()
    if owner is None:
        raise Http404(_("There is no club at this link."))
    return owner.club


def access_club_night(me: Member, night_id: int) -> ClubNight:
    night = me.club.nights.filter(pk=night_id).first()
    if night is None:
        raise Http404(_("This club has no such night."))
    return night


def access_member(me: Member, member_id: int) -> Member:
    member = me.club.members.filter(pk=member_id).first()
    if member is None:
        raise Http404(_("This club has no such member."))
    return member


def hosts_club(member: Member) -> bool:
    """Every owner is also a host."""
    return member.role in (Role.OWNER, Role.HOST)


def owns_club(member: Member) -> bool:
    return member.role == Role.OWNER


def may_manage_member(by: Member, member: Member) -> bool:
    """Hosts rename, remove and merge plain members. Only an owner does so to another host or owner."""
    return owns_club(by) or (hosts_club(by) and (member == by or not hosts_club(member)))


def may_mark_club_payment(by: Member, payer: int, payee: int) -> bool:
    return hosts_club(by) or by.pk in (payer, payee)


def may_know_join_link(member: Member, token: Token | None = None) -> bool:
    """The link lets anyone in, so only hosts are told it, and never through a read-only token."""
    return hosts_club(member) and may_play(token)
