import pytest

from engine.errors import Malformed
from engine.tournament.pasting import read_payouts


@pytest.mark.parametrize(
    "text",
    [
        *("70/30/0", "70 30 0 0", "70%, 30%, 0%", "70-30", "70:30", "70,30", "70.0;30.00", "70\t30\r\n"),
        *("1st 70%, 2nd 30%", "1st place - 70\n2nd place - 30\n3rd place - 0", "1. 70 2. 30", "1: 70%; 2: 30%"),
        *("1\t70%\n2\t30%\nTotal\t100%", "Payouts: 70 and 30", "70,00% 30,00%"),
    ],
)
def test_two_places_are_paid(text):
    assert read_payouts(text) == (7000, 3000)


def test_a_decimal_comma_and_no_text():
    assert (read_payouts("62,5 / 37,5"), read_payouts("50,30/20"), read_payouts(" ")) == (
        (6250, 3750),
        (5000, 3000, 2000),
        (),
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("70/0/30", "Place 2 gets nothing"),
        ("70/20/0", "add up to 90%"),
        ("0/0", "add up to 0%"),
        ("2nd 30%, 1st 70%", "from first place down"),
        ("$70 $30", "not a percentage"),
        ("1" * 2001, "at most 2,000"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Malformed, match=reason):
        read_payouts(text)


@pytest.mark.parametrize(
    ("text", "split"),
    [
        ("0.7 0.3", (7000, 3000)),
        ("First place: 70 percent; second place: 30 percent.", (7000, 3000)),
        ("70% for 1st, 30% for 2nd", (7000, 3000)),
        ("1\t70\r\n2\t30", (7000, 3000)),
        ("62,50 37,50", (6250, 3750)),
        ("33.3 33.3 33.3", (3334, 3333, 3333)),
        ("Winner takes all", (10_000,)),
    ],
)
def test_other_spellings_get_the_one_reading_that_pays_the_whole_pool(text, split):
    assert read_payouts(text) == split


@pytest.mark.parametrize(("text", "cause"), [("2/3, 1/3", "fractions"), ("49.95 49.95", "99.90%"), ("1", "to 1%")])
def test_a_split_with_no_such_reading_is_refused(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_payouts(text)
