"""A tournament's form, and what hosts paste into it, in the other languages."""

import pytest
from django.utils import translation

from engine.errors import Malformed
from engine.tournament import Level
from engine.tournament.pasting import read_payouts, read_structure
from tables.shared.places import ordinal
from tests.tournaments.test_opening import opened

LEVELS = (Level(750, 1500, 0, 1200, 600), Level(1500, 3000, 3000, 1200))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Stufe;Kleiner Blind;Großer Blind;Ante;Dauer\n1;750;1.500;;20\nPause;;;;10\n2;1.500;3.000;3.000;20"),
        ("de", "Stufe 1: 750/1.500, 20 Minuten\n10 Minuten Pause\nStufe 2: 1.500/3.000, Ante 3.000, 20 Minuten"),
        ("de", "Alle Stufen dauern 20 Minuten\n750/1.500\nRebuys bis zur Pause\nPause 10 Min.\n1.500/3.000/3.000"),
        ("de", "Uhrzeit;SB;BB;Ante\n19 Uhr;750;1.500;0\n19.20 Uhr;Pause;;\n19:30 Uhr;1,5k;3k;3k"),
        (
            "es",
            "Nivel,Ciega pequeña,Ciega grande,Ante,Duración\n1,750,1.500,0,20\nDescanso,,,,10\n2,1.500,3.000,3.000,20",
        ),
        ("es", "Niveles de 20 minutos\n750/1.500\n1.500/3.000/3.000\nDescanso de 10 minutos después del nivel 1"),
        (
            "fr",
            "Niveau\tPetite blinde\tGrosse blinde\tAnte\tDurée\n1\t750\t1 500\t\t20\nPause\t\t\t\t10\n"
            "2\t1\xa0500\t3\u202f000\t3 000\t20",
        ),
        ("fr", "Niveau 1 : 750/1 500 20 minutes\nPause 10 minutes\nNiveau 2 : 1 500/3 000 ante 3 000 20 minutes"),
        ("fr", "Heure\tBlindes\n19h00\t750 / 1 500\n19h20\tPause\n19h30\t1 500 / 3 000 / 3 000"),
        ("pt-br", "Nível Blinds Ante Tempo\n1 750/1.500 0 20\nIntervalo 10 minutos\n2 1.500/3.000 3.000 20"),
        ("pt-br", "1º nível: 750/1,5 mil, 20 minutos\nPausa de 10 minutos\n2º nível: 1,5 mil/3 mil/3 mil, 20 minutos"),
        ("en", "Nivel 1: 750/1 500, 20 minutos\nDescanso 10 minutos\nNivel 2: 1 500/3 000/3 000, 20 minutos"),
    ],
)
def test_a_structure_is_read_as_its_host_meant(language, text):
    with translation.override(language):
        assert read_structure(text).levels == LEVELS


@pytest.mark.parametrize("text", ["SB;BB\n750;1,500k", "SB;BB\n750;1.500k", "750 1 500 20\n1 500 3 000 20"])
def test_what_a_german_may_mean_in_two_ways_is_asked_about(text):
    with translation.override("de"), pytest.raises(Malformed):
        read_structure(text)


def test_a_decimal_comma_does_not_part_columns():
    assert read_structure("Stufe 1: 2,5k/5k, 7,5 Minuten").levels == (Level(2500, 5000, 0, 450),)


def test_a_row_that_is_left_out_is_quoted_as_it_was_pasted():
    assert "“startstack 10.000 pro spieler”" in read_structure("Startstack 10.000 pro Spieler\n25/50 20 min").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        *("50, 37,5, 12,5", "50 %; 37,5 %; 12,5 %", "1. Platz 50 %\n2. Platz 37,5 %\n3. Platz 12,5 %"),
        *("1er : 50 %, 2e : 37,5 % et 3ème : 12,5 %", "1º lugar 50%, 2º lugar 37,5% e 3.º lugar 12,5%"),
    ],
)
def test_payouts_with_decimal_commas(text):
    assert read_payouts(text) == (5000, 3750, 1250)


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["de", "fr"])
def test_the_form_for_editing_reads_back_what_it_shows(client, language):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    typed = {"buy_in": "1.500,50", "starting_stack": "25 000", "split": "62,5 % 37,5 %", "structure": "custom"}
    tournament = opened(client, **typed, levels="Small\tBig\tAnte\tMinutes\n750\t1.500\t0\t7,5")
    rules, url = tournament.format, f"{tournament.get_absolute_url()}edit/"
    assert (rules.buy_in, rules.starting_stack, rules.levels) == (150_050, 25_000, (Level(750, 1500, 0, 450),))
    shown = {field.name: field.value() for field in client.get(url).context["form"] if field.value() is not None}
    assert shown["split"] == "62,5; 37,5"
    assert client.post(url, shown).status_code == 302
    assert not tournament.announcements.filter(kind="edit").exists()


def test_places():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 21, 113))) == "1st 2nd 3rd 4th 11th 12th 21st 113th"
