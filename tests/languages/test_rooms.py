"""The lobby, the table's form, the ledger and the calculator, read in German."""

import pytest
from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.test import Client
from django.utils import translation
from pytest_django.asserts import assertContains

from engine.table import Settings
from tables.home_games.forms import ChangeForm
from tables.shared.fields import CountField

pytestmark = pytest.mark.django_db
GERMAN = {"Accept-Language": "de"}


@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_the_settings_that_a_form_shows_read_back_unchanged(language):
    settings = Settings(
        decimals=2, small_blind=25, big_blind=150_000, min_buy_in=250_050, max_buy_in=900_000, rake_basis_points=250
    )
    with translation.override(language):
        shown = {field.name: field.value() for field in ChangeForm(None, settings)}
        form = ChangeForm({name: str(value) for name, value in shown.items() if value}, settings)
        assert form.is_valid(), form.errors
    assert form.changes() == {}
    assert shown["rake_basis_points"] == ("2.5" if language == "en" else "2,5")


def test_a_count_takes_any_separator_of_thousands_and_no_fraction():
    field = CountField("Players")
    assert {field.clean(typed) for typed in ("1000", "1.000", "1,000", "1 000", "1000,0")} == {1000}
    with pytest.raises(ValidationError):
        field.clean("1,5")


def test_the_calculator_writes_numbers_for_the_reader_and_its_bars_for_the_browser(client):
    page = client.get("/odds/", {"hand": ["AsKd", "7h7c"], "board": "AhKc2d"}, headers=GERMAN)
    assertContains(page, "92,02")
    assertContains(page, '<progress max="100" value="92.02"')


@pytest.mark.parametrize(("fault", "status"), [(OSError, 500), (OperationalError, 503)])
def test_an_error_page_without_a_request_is_in_the_visitors_language(monkeypatch, fault, status):
    def fail(_):
        raise fault

    monkeypatch.setattr("tables.home_games.views.lobby.public_tables", fail)
    page = Client(raise_request_exception=False).get("/", headers=GERMAN)
    assertContains(page, '<html lang="de">', status_code=status)
