"""Every text is marked for translation, and every catalog is complete, current and compiled."""

import pytest
from babel.messages import Catalog
from django.utils import translation

from engine.catalog import GAMES
from scripts import translations
from tables.shared import engine_names
from tables.shared.engine_names import local_name
from tests.languages import unmarked

HOW = "Run `.venv/bin/python -m scripts.translations`."


@pytest.mark.parametrize("domain", translations.SOURCES)
def test_every_catalog_is_complete_current_and_compiled(domain):
    source = translations.source_messages(domain)
    for locale in translations.TRANSLATED:
        catalog, path = translations.read(locale, domain), translations.path_of(locale, domain)
        assert list(translations.faults(catalog, source)) == [], f"{path}. {HOW}"
        is_compiled = path.with_suffix(".mo").read_bytes() == translations.compiled(catalog)
        assert is_compiled, f"{path} has changed. {HOW}"


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("%(name)s folds", "", (), "Missing"),
        ("%(name)s folds", "%(name)s foldet", ("fuzzy",), "Marked fuzzy"),
        ("%(name)s folds", "%(Name)s foldet", (), "Its placeholders differ"),
        ("%(name)s folds", "%(name)s foldet zu 100 %", (), "Its placeholders differ"),
        ("%(name)s folds", "<b>%(name)s</b> foldet", (), "Its HTML"),
        ("%(name)s gives up", "%(name)s gibt auf", (), "No longer used"),
    ],
)
def test_a_fault_in_a_catalog_is_named(english, german, flags, fault):
    source, catalog = Catalog(), Catalog("de")
    source.add("%(name)s folds")
    catalog.add(english, german, flags=flags)
    assert any(found.startswith(fault) for found in translations.faults(catalog, source))


def test_no_text_for_people_is_left_unmarked():
    assert list(unmarked.everywhere()) == []


def test_unmarked_text_is_found():
    assert len(unmarked.in_template('<p title="Hello">{% translate "Fold" %} now</p>')) == 2
    assert len(unmarked.in_python('raise Illegal("code", f"It is {name}’s turn." if name else _("Not now."))')) == 1


def test_every_street_and_share_has_a_translation():
    used = {part.name for game in GAMES.values() for part in (*game.streets, *game.shares)}
    assert used == engine_names._streets_and_shares().keys()


@pytest.mark.parametrize(
    ("language", "english", "words"),
    [
        ("de", "Two Pair, Kings and Fives", ("Zwei Paare", "Könige", "Fünfen")),
        ("fr", "Pair of Aces", ("Paire d’as",)),
        ("es", "Three-Card Hand, 10-5-A", ("cartas", "10-5-A")),
        ("pt-br", "Straight, Ace High", ("Sequência", "ás")),
    ],
)
def test_hands_are_named_in_the_readers_language(language, english, words):
    with translation.override(language):
        assert all(word.lower() in local_name(english).lower() for word in words)
    assert local_name(english) == english
