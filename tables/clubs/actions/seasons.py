"""Starting, changing and ending seasons. Each act leaves a record, and changes nothing if it is repeated."""

from dataclasses import asdict, dataclass, field
from datetime import date

from engine.errors import Illegal, Malformed
from tables.clubs import limits
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import as_host
from tables.clubs.actions.nights import require_sensible_date
from tables.clubs.names import clean_name, member_key
from tables.clubs.problems import storable_gettext as _
from tables.clubs.queries.season_standings import leaders, standings_in
from tables.models import Member, Season
from tables.models.seasons import MAX_SEASON_NAME_LENGTH


@dataclass(frozen=True)
class SeasonRules:
    """The formula has been through `checked_formula`."""

    first_date: date
    last_date: date
    counts: str = Season.Counts.ALL
    formula: str = ""
    best_nights: int | None = None
    minimum_nights: int = 0
    answers: dict[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, season: Season) -> "SeasonRules":
        return cls(**{name: getattr(season, name) for name in cls.__dataclass_fields__})


def start_this_year(by: Member) -> Season:
    year = by.club.today().year
    return save_season(by, str(year), SeasonRules(date(year, 1, 1), date(year, 12, 31)))


def save_season(by: Member, name: str, rules: SeasonRules, season_id: int | None = None) -> Season:
    """Starts a season, or changes the one with this id."""
    name, club = clean_name(name, MAX_SEASON_NAME_LENGTH), by.club
    require_sensible_date(rules.first_date)
    require_sensible_date(rules.last_date)
    if rules.last_date < rules.first_date:
        raise Malformed("bad_date", _("A season's last day cannot be before its first."))
    with as_host(by):
        season = _read(by, season_id) if season_id else Season(club=club)
        namesake = club.seasons.filter(name_key=member_key(name)).first()
        if namesake and season_id in (None, namesake.pk) and (namesake.name, SeasonRules.of(namesake)) == (name, rules):
            return namesake
        if namesake and namesake.pk != season_id:
            raise Illegal("name_taken", _("This club already has a season called %(name)s.") % {"name": namesake.name})
        if season.ended_on:
            raise Illegal("season_ended", _("This season has ended. Reopen it to change it."))
        if not season_id and club.seasons.count() >= limits.MAX_SEASONS:
            raise Illegal(
                "too_many_seasons", _("A club holds at most %(most)d seasons.") % {"most": limits.MAX_SEASONS}
            )
        for column, value in (asdict(rules) | {"name": name, "name_key": member_key(name)}).items():
            setattr(season, column, value)
        season.save()
        note_change(club, "season_changed" if season_id else "season_started", by, season=name)
    return season


def end_season(by: Member, season_id: int) -> None:
    """Crowns everyone who ranks first. No night after today counts."""
    with as_host(by):
        season = _read(by, season_id)
        if season.ended_on:
            return
        season.ended_on = by.club.today()
        season.winners = leaders(standings_in(by.club, season))
        if not season.winners:
            raise Illegal("no_winner", _("Nobody has played enough nights to win this season."))
        season.save(update_fields=["ended_on", "winners"])
        for winner in season.winners:
            note_change(by.club, "season_won", by, season=season.name, member=winner)


def reopen_season(by: Member, season_id: int) -> None:
    with as_host(by):
        season = _read(by, season_id)
        if season.ended_on:
            season.ended_on, season.winners = None, []
            season.save(update_fields=["ended_on", "winners"])
            note_change(by.club, "season_reopened", by, season=season.name)


def delete_season(by: Member, season_id: int) -> None:
    """Its nights and their results stay."""
    with as_host(by):
        if season := by.club.seasons.filter(pk=season_id).first():
            note_change(by.club, "season_deleted", by, season=season.name)
            season.delete()


def _read(by: Member, season_id: int) -> Season:
    season = by.club.seasons.filter(pk=season_id).first()
    if season is None:
        raise Illegal("no_such_season", _("This club has no such season."))
    return season
