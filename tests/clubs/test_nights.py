"""Recording and correcting a club's nights."""

import pytest

from engine.errors import Illegal
from engine.table import Settings
from tables.clubs.actions import nights, setups
from tables.models import ResultLine
from tests.clubs.harness import club_of
from tests.ledger.nights import words


def test_a_corrected_night_changes_the_standings_and_leaves_a_record(db):
    club = club_of("Ann", "Bob")
    night = club.night(Ann="12.50", Cy="-12.50")
    club.night(**{" ann ": -2, "BOB": 2})
    assert club.standings() == [("Ann", 2, 1050), ("Bob", 1, 200), ("Cy", 1, -1250)]

    lines = [ResultLine(club["Ann"].pk, 100), ResultLine(club["Cy"].pk, -100)]
    assert nights.replace_results(night, lines, club.owner)
    assert not nights.replace_results(night, lines, club.owner)
    with pytest.raises(Illegal, match="has its results already"):
        nights.record_results(night, lines)
    assert club.standings() == [("Bob", 1, 200), ("Ann", 2, -100), ("Cy", 1, -100)]
    assert "Cy: from −12.50 to −1.00" in words(club.get(f"nights/{night.pk}/", by="Bob"))

    setups.open_game(club.owner, setups.save_setup(club.owner, "Deep stacks", Settings()))
    assert "Deep stacks" in words(club.get())
    for path in ("", "nights/", "standings/"):
        assert [club.get(path, by).status_code for by in ("Bob", "Eve", None)] == [200, 404, 404]
