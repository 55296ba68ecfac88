"""Saving set-ups, and opening the club's games from them."""

from datetime import datetime

from django.utils import timezone

from engine import codec
from engine.errors import Illegal
from engine.table import Settings
from engine.tournament import Format
from tables.access.site import hosting_refusal, site_rules
from tables.clubs.actions.locking import as_host
from tables.clubs.actions.nights import add_night
from tables.clubs.limits import MAX_SETUPS
from tables.clubs.names import clean_name
from tables.clubs.problems import storable_gettext as _
from tables.clubs.queries.calendar import uses_setup
from tables.home_games.actions.opening import open_home_game
from tables.models import ClubNight, ClubSetup, Member
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.tournaments.actions.opening import open_tournament


def save_setup(
    by: Member,
    name: str,
    rules: Settings | Format,
    answers: dict[str, list[str]] | None = None,
    replacing: ClubSetup | None = None,
) -> ClubSetup:
    setup = replacing or ClubSetup(club=by.club)
    setup.name = clean_name(name, MAX_TABLE_NAME_LENGTH)
    setup.kind = ClubSetup.Kind.TABLE if isinstance(rules, Settings) else ClubSetup.Kind.TOURNAMENT
    setup.stored_rules, setup.answers = codec.dump(rules), answers or {}
    with as_host(by):
        others = by.club.setups.exclude(pk=setup.pk)
        if others.filter(name__iexact=setup.name).exists():
            raise Illegal("name_taken", _("The club has a set-up called %(name)s already.") % {"name": setup.name})
        if others.count() >= MAX_SETUPS:
            message = _("A club keeps at most %(most)d set-ups.") % {"most": MAX_SETUPS}
            raise Illegal("too_many_setups", message, maximum=MAX_SETUPS)
        setup.save()
    return setup


def delete_setup(by: Member, setup_id: int) -> None:
    with as_host(by):
        if uses_setup(by.club, setup_id):
            raise Illegal("in_use", _("A night in the calendar uses this set-up. Change that night first."))
        by.club.setups.filter(pk=setup_id).delete()


def open_game(
    by: Member, setup: ClubSetup, *, name: str = "", starts_at: datetime | None = None, source_key: str = ""
) -> ClubNight:
    """Opens a private table or tournament that `by` hosts, and seats nobody. A tournament starts at `starts_at`."""
    club, rules = by.club, setup.rules
    day = club.date_at(starts_at or timezone.now())
    if refusal := hosting_refusal(site_rules(), by.player):
        raise refusal
    with as_host(by):
        night = add_night(club, ClubNight.Kind.ONLINE, day, name=name or setup.name, source_key=source_key)
        if isinstance(rules, Settings):
            night.table = open_home_game(by.player, night.name, rules)
        else:
            night.tournament = open_tournament(by.player, night.name, rules, starts_at=starts_at)
            night.is_tournament = True
        night.save()
    return night
