"""Who may see and do what in a club. To anyone outside it, staff included, a club does not exist."""

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from tables.access.ledgers import may_read_results
from tables.access.tokens import may_play
from tables.models import (
    CalendarFeed,
    Club,
    ClubNight,
    ClubResult,
    ClubSetup,
    Entry,
    Hand,
    Import,
    InPersonGame,
    Member,
    Player,
    Schedule,
    ScheduledNight,
    Season,
    Token,
)
from tables.models.clubs import MemberQuerySet

Role = Member.Role


def memberships(viewer: Player | None) -> MemberQuerySet:
    """The viewer's own member in each club that they may open."""
    if viewer is None:
        return Member.objects.none()
    return Member.objects.with_access().filter(player=viewer).select_related("club")


def access_club(key: str, viewer: Player | None) -> Member:
    """Returns the viewer's own member, whose `club` is loaded. The key in a club's address lets nobody in."""
    me = memberships(viewer).filter(club__key=key.lower()).first() if key.isascii() and key.isalnum() else None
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


def access_in_person_game(me: Member, night_id: int) -> InPersonGame:
    game = InPersonGame.objects.select_related("night__club").filter(pk=night_id, night__club=me.club).first()
    if game is None:
        raise Http404(_("This club has no such night."))
    return game


def access_television_clock(clock_key: str) -> InPersonGame:
    """Anyone with the link may see the clock of a tournament in person, and nothing else of it."""
    game = InPersonGame.objects.select_related("night").filter(clock_key=clock_key.lower()).first()
    if game is None or not game.night.is_tournament:
        raise Http404(_("There is no clock at this link."))
    return game


def access_member(me: Member, member_id: int) -> Member:
    member = me.club.members.filter(pk=member_id).first()
    if member is None:
        raise Http404(_("This club has no such member."))
    return member


def access_setup(me: Member, setup_id: int) -> ClubSetup:
    setup = me.club.setups.filter(pk=setup_id).first()
    if setup is None:
        raise Http404(_("This club has no such set-up."))
    return setup


def access_season(me: Member, season_id: int) -> Season:
    season = me.club.seasons.filter(pk=season_id).first()
    if season is None:
        raise Http404(_("This club has no such season."))
    return season


def access_import(me: Member, import_id: int) -> Import:
    batch = me.club.imports.filter(pk=import_id).first()
    if batch is None:
        raise Http404(_("This club has no such import."))
    return batch


def may_answer_for_import(me: Member, batch: Import) -> bool:
    """The answers decide who sees a log's hole cards, so only the host who holds the files may give them."""
    return batch.by_id == me.pk


def visible_entries(player: Player, viewer: Player | None) -> QuerySet[Entry]:
    """The entries on a player's profile. Others see only those in public tournaments that no club has kept."""
    entries = Entry.objects.filter(player=player)
    return entries if viewer == player else entries.filter(tournament__is_public=True, tournament__club_night=None)


def visible_club_results(player: Player, viewer: Player | None) -> QuerySet[ClubResult]:
    """Outside a club's own pages, a result is shown only to its player."""
    return ClubResult.objects.filter(member__player=player) if viewer == player else ClubResult.objects.none()


def access_scheduled_night(me: Member, date_id: int) -> ScheduledNight:
    scheduled = me.club.scheduled_nights.filter(pk=date_id).first()
    if scheduled is None:
        raise Http404(_("This club's calendar has no such night."))
    return scheduled


def access_schedule(me: Member, schedule_id: int) -> Schedule:
    schedule = me.club.schedules.exclude(repeat=Schedule.Repeat.NEVER).filter(pk=schedule_id).first()
    if schedule is None:
        raise Http404(_("This club's calendar has no such series."))
    return schedule


def access_feed(feed_key: str) -> Club:
    """Anyone with a feed's link may read the club's dates, for as long as its member may open the club."""
    feed = CalendarFeed.objects.filter(key=feed_key, member__in=Member.objects.with_access()).first()
    if feed is None:
        raise Http404(_("There is no calendar at this link."))
    return feed.member.club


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


def hands_for_recap(night: ClubNight) -> QuerySet[Hand]:
    """A recap is passed on to anyone, so it leaves out each hand whose audience has a `restriction`."""
    if night.ledger_id is None:
        return Hand.objects.none()
    game = {"table": night.table_id} if night.table_id else {"tournament": night.tournament_id}
    return Hand.objects.filter(**game, serial__isnull=False).exclude(audience__contains="-")


def may_write_payment_note(by: Member, member: Member) -> bool:
    """Nobody can redirect the payments of someone who is able to write their own note."""
    return member == by or (hosts_club(by) and member.player_id is None)


def club_game_link(night: ClubNight, me: Member) -> str | None:
    """Every member is told the link of the club's open game, unless its host has removed them from that game."""
    game = night.table or night.tournament
    if night.is_final or game is None or night.ledger_id is None or not may_read_results(night.ledger_id, me.player):
        return None
    return game.get_absolute_url()
