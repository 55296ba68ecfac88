"""A game that its host does not name is named after them, in their language."""

import pytest
from django.conf import settings
from django.utils import translation

from engine.table import Settings
from engine.tournament import Format
from tables.accounts.actions.deletion import erase
from tables.home_games.actions.opening import open_home_game
from tables.shared.usual_names import usual_table_name, usual_tournament_name
from tables.tournaments.actions.opening import open_tournament
from tests.clubs.harness import club_of
from tests.ledger.nights import person
from tests.tournaments.harness import LEVELS


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_deleted_players_name_leaves_the_names_of_their_games(db, language):
    with translation.override(language):
        table, tournament, of_another = usual_table_name("Ann"), usual_tournament_name("Ann"), usual_table_name("Anna")
    assert tournament.startswith("Ann's") == (language == "en")
    ann, club = person("Ann"), club_of("Ann", "Bob", name=table)
    for name in (tournament, of_another):
        club.row.nights.filter(pk=club.night(Ann=5, Bob=-5).pk).update(name=name)
    named = [open_home_game(ann, table, Settings()), open_tournament(ann, tournament, Format(LEVELS)), club.row]

    erase(ann)

    for row in named:
        row.refresh_from_db()
    *renamed, kept = (row.name for row in (*named, *club.row.nights.order_by("pk")))
    assert [("Ann" in name, f"Deleted {ann.pk}" in name) for name in renamed] == [(False, True)] * 4
    assert kept == of_another
