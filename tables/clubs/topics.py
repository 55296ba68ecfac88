"""What keeps the page of a night in person, and its television clock, up to date."""

from tables.access.clubs import access_club, access_in_person_game, access_television_clock
from tables.clubs.queries.in_person import subject_of, tournament_of
from tables.models import InPersonGame, Player
from tables.shared import clock
from tables.shared.topics import Reading, Topic


def in_person_topics(player: Player | None, key: str, night_id: int) -> list[Topic]:
    return [_topic(access_in_person_game(access_club(key, player), night_id).pk)]


def television_topics(player: Player | None, clock_key: str) -> list[Topic]:
    return [_topic(access_television_clock(clock_key).pk)]


def _topic(night_id: int) -> Topic:
    return Topic(subject_of(night_id), lambda: _read(night_id), gap_seconds=0.5)


def _read(night_id: int) -> Reading:
    """A new level counts as a change, because it may close registration."""
    game = InPersonGame.objects.filter(pk=night_id).first()
    level = game and game.stored_format and tournament_of(game).clock.stage(clock.now()).number
    return Reading((game and game.version, level), {subject_of(night_id)})
