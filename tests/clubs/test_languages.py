"""Clubs on a German page."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import translation

from tables import tasks
from tables.clubs import amounts, problems
from tables.clubs.forms.seasons import ScoringForm, as_initial
from tables.models import Import, Season
from tests.clubs.calendars import schedule
from tests.clubs.harness import club_of
from tests.clubs.imports.test_page import save
from tests.ledger.nights import words


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    translation.deactivate()


@pytest.fixture
def club(db):
    club = club_of("Ann", "Bob")
    club.browser().cookies["django_language"] = "de"
    return club


def test_amounts_are_written_in_german_and_read_back(club):
    night = club.night(Ann="1250.50", Bob="-1250.50")
    assert "+1.250,50" in words(club.get("standings/"))
    form = club.get(f"nights/{night.pk}/correct/").context["form"]
    assert [row.fields["net"].clean(row["net"].value()) for row in form.rows[:2]] == [125050, -125050]
    assert form.rows[0]["net"].value() == "1250,50"
    assert [amounts.points(each) for each in (100000, -250)] == ["1.000", "−2,50"]
    for path in ("standings.csv", "nights.csv"):
        assert b"1250.50" in club.get(path).content
        assert club.get(path).content == club.get(path, "Bob").content


def test_a_set_up_is_filled_in_for_another_language(club):
    club.post("setups/table/", {"setup_name": "Big", "game": "holdem", "small_blind": "500", "big_blind": "1.000"})
    club.browser().cookies["django_language"] = "en"
    form = club.get(f"setups/{club.row.setups.get().pk}/").context["form"]
    assert form.is_valid()
    assert form.rules.big_blind == 1000


@pytest.mark.parametrize(
    ("scheme", "typed", "formula"),
    [
        ("own", "round(net * 0,5)", None),
        ("own", "1.500 / place", None),
        ("own", "round(net * 0.5, 1)", "round(net * 0.5, 1)"),
        ("table", "7,5", None),
        ("table", "10; 7,5; 5", "table(place, 10, 7.5, 5)"),
    ],
)
def test_points_are_never_misread(scheme, typed, formula):
    with translation.override("de"):
        form = ScoringForm({"scheme": scheme, "places": typed, "own_formula": typed})
        assert (form.cleaned_data["formula"] if form.is_valid() else None) == formula


def test_a_formula_from_an_english_page_can_be_saved_again():
    with translation.override("de"):
        form = ScoringForm(as_initial(Season(formula="table(place,10,1.125)")))
        assert form.is_valid()
        assert form.cleaned_data["formula"] == "table(place, 10, 1.1250)"


def test_a_feed_has_the_language_of_its_link(club):
    schedule(club, club.row.today().replace(year=club.row.today().year + 1, day=1))
    link = club.post("reminders/feed/").context["feed_url"]
    assert Client().get(link)["Content-Language"] == "de"
    assert Client().get(link.partition("?")[0], headers={"Accept-Language": "de"})["Content-Language"] == "en"


def test_an_imports_problems_are_worded_for_their_reader(club):
    sheet = SimpleUploadedFile("nights.csv", b"Date,Player,Net\n2024-03-05,Ann,1500.5\n2024-03-05,Bob,-1\n")
    club.post("imports/", {"files": [sheet]})
    with translation.override("en"):
        tasks.run_imports()
    done = save(club, club.get(f"imports/{Import.objects.get().pk}/"))
    assert "Mär" in done
    assert "+1.499,50" in done
    club.browser().cookies["django_language"] = "en"
    assert "The nets of 5 Mar 2024 add up to +1,499.50" in words(club.get(f"imports/{Import.objects.get().pk}/"))
    assert problems.in_words("An old one, at 100%.") == "An old one, at 100%."
