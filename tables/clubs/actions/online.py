"""Turning the club's online games into results, and keeping a game's group as a club.

Until its results are recorded, a game is settled on its own ledger. From then on it is settled in the club's balance,
which holds a copy of each payment that is marked on that ledger. The ledgers' lock is always taken before the club's.
"""

import logging
from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.access.ledgers import may_read_results
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.clubs import found_club
from tables.clubs.actions.locking import as_host, locked
from tables.clubs.actions.nights import add_night, record_results
from tables.clubs.actions.roster import members_of_players
from tables.clubs.queries.online import has_results, keeping_refusal, player_lines
from tables.ledger.actions.settling import settle_up_lock
from tables.ledger.queries.night import Night
from tables.ledger.queries.settlement import RecordedPayment, Settlement, settlement_of
from tables.models import Club, ClubNight, ClubPayment, Member, NightId, Payment, Player
from tables.shared import topics

AT_ONCE = 100

log = logging.getLogger(__name__)


def record_ended_nights(club: Club | None = None) -> None:
    """Records the games that have ended, in one club or in all. It is safe to repeat, and to run in parallel."""
    nights = (club.nights.all() if club else ClubNight.objects.all()).filter(is_final=False, kind=ClubNight.Kind.ONLINE)
    ended = nights.filter(Q(table__is_closed=True) | Q(tournament__ended_at__isnull=False))
    for night in ended.select_related("club").order_by("pk")[:AT_ONCE]:
        try:
            _record_once(night)
        except Exception:  # One night that cannot be read must not hold back every other club's.
            log.exception("A club's night could not be recorded.")


def keep_as_new_club(player: Player, ledger: NightId, name: str, time_zone: str, *, lets_players_in: bool) -> Member:
    with settle_up_lock():
        settlement = _keepable(ledger, player)
        owner = found_club(player, name, time_zone)
        if lets_players_in:
            _let_players_in(owner.club, settlement)
        _add(owner, settlement)
    return owner


def add_to_club(by: Member, ledger: NightId) -> None:
    """Players who are not members become drop-ins, because a member can read all of the club's past."""
    assert by.player is not None
    with settle_up_lock(), as_host(by):
        _add(by, _keepable(ledger, by.player))


def follow_payments(ledger: NightId) -> None:
    """Brings the club's copies up to date, in the transaction that marked or undid a payment on a game's ledger."""
    settlement = settlement_of(ledger)
    if settlement.is_in_club:
        night = settlement.club_nights[0]
        with locked(night.club):
            for copy in _copy_payments(night, settlement):
                _refuse_if_marked_in_club(copy, night)


def _record_once(night: ClubNight) -> None:
    assert night.ledger_id is not None
    with settle_up_lock(), locked(night.club):
        if not ClubNight.objects.filter(pk=night.pk, is_final=False).exists():
            return
        settlement = settlement_of(night.ledger_id)
        if has_results(game := settlement.night(night.ledger_id)):
            _record(night, game)
            _copy_payments(night, settlement)
        else:
            night.delete()


def _keepable(ledger: NightId, player: Player) -> Settlement:
    settlement = settlement_of(ledger)
    if refusal := keeping_refusal(settlement, player):
        raise refusal
    return settlement


def _add(by: Member, settlement: Settlement) -> None:
    """Games that are settled together are added together, because their payments cannot be told apart."""
    added = []
    for game in filter(has_results, settlement.nights):
        day = by.club.date_at(game.date)
        night = add_night(by.club, ClubNight.Kind.ONLINE, day, is_tournament=game.id.is_tournament)
        night.name = game.name  # The game's own form has checked its name.
        night.table_id, night.tournament_id = game.id.table or None, game.id.tournament or None
        night.save()
        _record(night, game)
        note_change(by.club, "night_added", by, night=night)
        added.append(night)
    _copy_payments(added[0], settlement)


def _let_players_in(club: Club, settlement: Settlement) -> None:
    """Leaves out anyone whom a host removed from the game, or who is banned."""
    played = {line.member for game in settlement.nights for line in player_lines(game)}
    players = Player.objects.filter(pk__in=played, is_active=True)
    welcome = [each.pk for each in players if all(may_read_results(game, each) for game in settlement.night_ids)]
    members_of_players(club, welcome, Member.Status.CURRENT)


def _record(night: ClubNight, game: Night) -> None:
    lines = player_lines(game)
    members = _member_ids(night.club, [line.member for line in lines])
    record_results(night, [line._replace(member=members[line.member]) for line in lines])
    topics.changed(topics.content_of(game.id))


def _copy_payments(night: ClubNight, settlement: Settlement) -> list[ClubPayment]:
    """Returns the copies that are new."""
    club, marks = night.club, {mark.id: mark for mark in settlement.marks if mark.debt.payer != mark.debt.payee}
    copies = {copy.original_id: copy for copy in ClubPayment.objects.filter(original__in=marks)}
    parties = _member_ids(club, {player for mark in marks.values() for player in mark.debt[:2]})
    known = dict(club.members.exclude(player=None).values_list("player", "pk"))
    new: list[ClubPayment] = []
    for original in Payment.objects.filter(pk__in=marks).order_by("pk"):
        copy = copies.get(original.pk) or _new_copy(night, marks[original.pk], parties)
        if copy.pk is None:
            copy.marked_by_id, copy.marked_at = known.get(original.marked_by_id), original.marked_at
            new.append(copy)
        elif copy.is_undone or original.undone_by_id is None:
            continue
        copy.is_undone, copy.undone_by_id = original.undone_by_id is not None, known.get(original.undone_by_id)
        copy.save()
    return new


def _new_copy(night: ClubNight, mark: RecordedPayment, members: dict[int, int]) -> ClubPayment:
    """A payment for one of several games that are settled together belongs to that game, if it is in the club."""
    own = night.club.nights.filter(NightId.among([mark.night])).first()
    payer, payee, cents = mark.debt
    return ClubPayment(
        club=night.club,
        night=own or night,
        original_id=mark.id,
        payer_id=members[payer],
        payee_id=members[payee],
        cents=cents,
    )


def _refuse_if_marked_in_club(copy: ClubPayment, night: ClubNight) -> None:
    """A ledger that was opened before its night was recorded still offers a debt that the club's page now asks for."""
    standing = night.club.payments.filter(original=None, is_undone=False, marked_at__gte=night.recorded_at)
    if standing.filter(payer=copy.payer_id, payee=copy.payee_id, cents=copy.cents).exists():
        raise Illegal("stale", _("That payment has been marked on the club's page already."))


def _member_ids(club: Club, players: Collection[int]) -> dict[int, int]:
    return {player: member.pk for player, member in members_of_players(club, players, Member.Status.DROP_IN).items()}
