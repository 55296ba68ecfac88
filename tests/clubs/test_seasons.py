"""Seasons, the nights behind their totals, records and downloads."""

import csv
import io
from datetime import date

import pytest

from tables.clubs.actions import merging, nights
from tables.clubs.actions.seasons import SeasonRules, save_season
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.personal_data import clubs_of
from tables.clubs.queries.records import tournament_records
from tables.clubs.queries.season_standings import nights_behind, standings_in
from tables.models import Entry, ResultLine, Season, Tournament
from tests.clubs.harness import club_of
from tests.ledger.nights import browser_of, person, words
from tests.shared.api_callers import refusal

pytestmark = pytest.mark.usefixtures("db_and_clock")

DATES = {"first_date": date(2025, 1, 1), "last_date": date(2025, 3, 31)}


def season_of(club, name="Winter", **rules):
    return save_season(club.owner, name, SeasonRules(**DATES | rules))


def table(season):
    return [(row.rank, row.name, row.nights, row.total / 100) for row in standings_in(season.club, season)]


def tournament(club, day, **finishes):
    """Each finish is (net, bought in, place, knockouts), in cents."""
    night = nights.add_night(club.row, "in_person", date.fromisoformat(day), is_tournament=True)
    nights.record_results(night, [ResultLine(club[name].pk, *finish) for name, finish in finishes.items()])
    return night


@pytest.fixture
def club():
    club = club_of("Ann", "Bob", "Cy")
    club.night("2024-12-31", Cy=100, Ann=-100)
    club.night("2025-01-01", Ann=5, Bob=5, Cy=-4, Di=-6)
    tournament(club, "2025-02-01", Bob=(-1000, 4000, 1, 2), Ann=(2000, 1000, 2, 0), Cy=(-1000, 1000, 3, 0))
    club.night("2025-03-31", Cy=1, Ann=-1)
    club.night("2025-04-01", Cy=100, Bob=-100)
    return club


def test_a_season_ranks_its_own_nights_by_its_rules(club):
    club_of("Ann", name="Another").night("2025-02-01", Ann=999, Bob=-999)
    assert table(season_of(club)) == [(1, "Ann", 3, 24), (2, "Bob", 2, -5), (3, "Di", 1, -6), (4, "Cy", 3, -13)]
    cash = season_of(club, "Cash", counts="cash", formula="players - place")
    assert table(cash) == [(1, "Ann", 2, 3), (1, "Bob", 1, 3), (3, "Cy", 2, 2), (4, "Di", 1, 0)]
    knockouts = season_of(club, "Knockouts", counts="tournaments", formula="10 / place + knockouts")
    assert table(knockouts) == [(1, "Bob", 1, 12), (2, "Ann", 1, 5), (3, "Cy", 1, 3.33)]
    best = season_of(club, "Best", best_nights=1, minimum_nights=3)
    assert table(best) == [(1, "Ann", 3, 20), (2, "Cy", 3, 1), (None, "Bob", 2, 5), (None, "Di", 1, -6)]

    gaps = season_of(club, "Gaps", formula="1 / (place - 1)", best_nights=1)
    behind = nights_behind(gaps, club["Ann"])
    assert [(row.points, row.is_counted) for row in behind] == [(100, False), (100, True), (None, False)]
    page = words(club.get(f"seasons/{gaps.pk}/members/{club['Ann'].pk}/", "Bob"))
    assert "Place 1 of 4 The formula has no answer for this night. Not among their best nights" in page
    assert "Whole season +24.00 1 " in page
    assert (1, "Ann", 3, 1) in table(gaps)


def test_a_season_is_started_changed_ended_and_reopened(club):
    fields = {"season_name": "<Winter>", **DATES, "counts": "all", "scheme": "own", "own_formula": "plaec"}
    assert "“plaec” is not a name" in words(club.post("seasons/new/", fields))
    assert "“plaec” is not a name" in words(club.get("seasons/example/?scheme=own&own_formula=plaec"))
    assert "1 20.00 +50.00 3 1.95" in words(club.get("seasons/example/?scheme=logarithm"))
    fields |= {"scheme": "table", "places": "3 1"}
    assert "cannot be before" in words(club.post("seasons/new/", fields | {"last_date": "2024-01-01"}))
    club.post("seasons/new/", fields), club.post("seasons/new/", fields)
    assert "already has a season" in words(club.post("seasons/new/", fields | {"season_name": " <WINTER>"}))
    season = Season.objects.get()
    at = f"seasons/{season.pk}/"
    assert 'value="3 1"' in club.get(f"{at}edit/").text

    club.post(f"{at}edit/", fields | {"minimum_nights": 4})
    assert "Nobody has played enough nights" in words(club.post(f"{at}end/"))
    club.post(f"{at}edit/", fields | {"places": "3, 3"})
    club.post(f"{at}edit/", fields | {"places": "3, 1.5"})
    club.post(f"{at}end/"), club.post(f"{at}end/")
    assert "Joint winners of <Winter> Ann , Bob" in words(club.get(by="Cy"))
    assert "<Winter>" not in club.get().text
    assert club.row.changes.filter(kind="season_won").count() == 2
    assert "Reopen it to change it" in words(club.post(f"{at}edit/", fields))
    assert [won["name"] for won in clubs_of(person("Bob"))[0]["seasons_won"]] == ["<Winter>"]

    last = club.row.nights.get(date="2025-03-31")
    nights.replace_results(last, [ResultLine(club["Ann"].pk, 1), ResultLine(club["Cy"].pk, -1)], club.owner)
    assert "The results have changed since" in words(club.get(at))
    club.post(f"{at}reopen/")
    assert "Winner of <Winter> Ann" in words(club.post(f"{at}end/"))
    assert "Ann ended the season <Winter>, and crowned Ann." in words(club.get("record/"))
    assert list(club_differences()) == []
    Season.objects.update(winners=[club_of("Eve").owner.pk])
    assert "not a member of its club" in next(club_differences())
    club.post(f"{at}delete/")
    assert (Season.objects.count(), club.row.nights.count()) == (0, 5)


def test_this_year_by_net_and_a_title_that_follows_a_merge():
    club = club_of("Ann", "Bob")
    today = club.row.today()
    club.night(str(today), Robert=5, Ann=-5)
    club.post("seasons/this-year/"), club.post("seasons/this-year/")
    season = Season.objects.get(name=str(today.year), formula="")
    assert f"{today.year} Full standings Rank Member Nights Net 1 Robert 1 +5.00" in words(club.get())
    club.post(f"seasons/{season.pk}/end/")
    club.night(str(today + date.resolution), Ann=50, Bob=-50)
    robert = club["Robert"]
    merging.merge(club.owner, robert, club["Bob"])
    page = words(club.get(f"seasons/{season.pk}/"))
    assert f"Winner of {today.year} Bob Rank Member Nights Net 1 Bob 1 +5.00" in page
    assert club.get(f"members/{robert.pk}/").url == club.url(f"members/{club['Bob'].pk}/")
    other = club_of("Ann", name="Another")
    assert other.get(f"seasons/{season.pk}/").status_code == 404


def test_the_api_and_the_downloads(ann, club):
    season, at = season_of(club, "Winter Cup", formula="players - place"), f"clubs/{club.row.key}/"
    assert [(row["id"], row["formula"]) for row in ann.read(f"{at}seasons/")["results"]] == [
        (season.pk, season.formula)
    ]
    for called in (season.pk, " winter  CUP "):
        first = ann.get(f"{at}standings/", season=called).json()["results"][0]
        assert (first["name"], first["nights"], first["net"], first["points"]) == ("Bob", 2, "-5.00", "5.00")
    assert ann.read(f"{at}standings/")["results"][0]["name"] == "Cy"
    season_of(club, str(season.pk))
    elsewhere = season_of(club_of("Ann", name="Another"))
    for called, code in (
        ("Spring", "no_such_season"),
        (elsewhere.pk, "no_such_season"),
        (season.pk, "ambiguous_season"),
    ):
        assert refusal(ann.get(f"{at}standings/", season=called)) == (400, code)

    def rows(path):
        return list(csv.reader(io.StringIO(club.get(path, "Bob").content.decode("utf-8-sig"))))

    club.row.members.filter(name="Di").update(name="=Di")
    assert rows(f"seasons/{season.pk}/standings.csv")[::4] == [
        ["Rank", "Member", "Nights", "Net", "Points"],
        ["4", "'=Di", "1", "-6.00", "0.00"],
    ]
    in_season = rows(f"seasons/{season.pk}/nights.csv")
    assert in_season[5][1:] == ["2025-02-01", "", "tournament", "Bob", "1", "2", "40.00", "-10.00"]
    assert (len(in_season), len(rows("nights.csv")), len(rows("standings.csv")[0])) == (10, 14, 4)


def test_a_members_record_and_the_tournaments_on_a_profile(club):
    page = words(club.get(f"members/{club['Ann'].pk}/", "Bob"))
    assert "Net −76.00 Winning nights 2 of 4 Best night +20.00 Worst night −100.00" in page
    assert "Cashes 1 of 1 Wins 0 Net +20.00 Return on buy-ins +200%" in page

    ann = person("Ann")

    def entered(kind, is_public, decimals, status="finished", **entry):
        rules = {"decimals": decimals} if decimals else {}
        event = Tournament.objects.create(kind=kind, is_public=is_public, status=status, stored_format=rules)
        Entry.objects.create(tournament=event, player=ann, **entry)
        return event

    entered("house", True, 0, paid=100, prize=250, bounties=50, place=1)
    entered("house", True, 0, paid=100, place=7)
    entered("house", True, 0, "cancelled", paid=100)
    entered("home", False, 2, paid=550, place=3)
    kept = entered("home", False, 2, paid=1000, prize=3000, place=2)
    club.row.nights.filter(is_tournament=True).update(tournament=kept)
    house = {"house": (2, 1, 1, 10_000, 50)}
    assert tournament_records(ann, ann) == house | {"home": (1, 0, 0, -550, -100), "clubs": (1, 0, 1, 2000, 200)}
    assert tournament_records(ann, person("Bob")) == tournament_records(ann, None) == house
    assert "Club tournaments Cashes 1 of 1" in words(browser_of("Ann").get(f"/players/{ann.pk}/"))
