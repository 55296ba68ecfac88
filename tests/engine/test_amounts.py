from decimal import Decimal

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.amounts import MAX_CHIPS, format_chips, read_amount, read_typed_amount, to_chips
from tests.engine.hand.dealer import refused
from tests.typed_amounts import ASKED, REFUSED, TYPED


@pytest.mark.parametrize(
    ("text", "amount"),
    [("1000", "1000"), (" 1,000 ", "1000"), ("1\u00a0000", "1000"), ("$0.25", "0.25"), (".5", "0.5"), ("€ 5.", "5")],
)
def test_amounts_are_read_as_people_write_them(text, amount):
    assert read_amount(text) == Decimal(amount)


@pytest.mark.parametrize("text", ["", ".", "-5", "1,5", "0,250", "1.000,50", "1e9", "NaN", "٣", "9" * 5000])
def test_what_is_ambiguous_or_no_amount_is_refused(text):
    with refused("bad_amount"):
        read_amount(text)


@pytest.mark.parametrize("text", ["0.255", "1.000000000000000000000001"])
def test_an_amount_finer_than_a_chip_is_refused_and_never_rounded(text):
    with refused("bad_amount"):
        to_chips(read_amount(text), 2)


def test_chips_are_written_with_the_tables_decimals():
    assert (format_chips(1234567), format_chips(123450, 2), format_chips(-5, 2)) == ("1,234,567", "1,234.50", "-0.05")


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, MAX_CHIPS), st.integers(0, 2))
def test_what_is_written_reads_back(chips, decimals):
    assert to_chips(read_amount(format_chips(chips, decimals)), decimals) == chips


@pytest.mark.parametrize("language", TYPED)
def test_a_typed_amount_is_read_in_the_players_language_or_asked_about(language):
    with translation.override(language):
        assert {text: to_chips(read_typed_amount(text), 2) for text in TYPED[language]} == TYPED[language]
        for text in (*REFUSED, *ASKED[language]):
            with refused("bad_amount"):
                to_chips(read_typed_amount(text), 2)
        for chips in (5, 150_000, 123_456_789):
            assert [to_chips(read_typed_amount(format_chips(chips, places)), places) for places in (0, 2)] == [
                chips
            ] * 2


def test_the_question_offers_both_readings():
    with pytest.raises(ValueError, match=r"Does 1\.500 mean 1500 or 1\.5\?"):
        read_typed_amount("1.500")
