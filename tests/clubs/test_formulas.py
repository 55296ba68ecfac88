"""Formulas for points, and the form that makes one."""

import math

import pytest

from engine.errors import Malformed
from tables.clubs.forms.seasons import ScoringForm
from tables.clubs.formulas import checked_formula
from tables.clubs.scoring import EXAMPLE, Columns, PlacedResult, scores


def points(formula, results=EXAMPLE):
    return [None if each is None else each / 100 for each in scores(formula, Columns.of(results))]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ln(players + 1) / place", [round(math.log(7) / place, 2) for place in range(1, 7)]),
        (" = 2 × Place² −\u00a01\n", [1, 7, 17, 31, 49, 71]),
        ("2 * 2^place + 1e1", [14, 18, 26, 42, 74, 138]),
        ("7", [7] * 6),
        ("1.005", [1.01] * 6),
        ("round(place / 2) + round(-0.125, 2)", [0.87, 0.87, 1.87, 1.87, 2.87, 2.87]),
        ("table(place, 10, 7.5, players)", [10, 7.5, 6, 0, 0, 0]),
        ("IF(place = 1, 10, if(place <> 2, 0, 5))", [10, 5, 0, 0, 0, 0]),
        ("5 if (1 < place <= 3) else 0", [0, 5, 5, 0, 0, 0]),
        ("(knockouts or 9) * (net > 0 and not place = 2 or place = 6)", [3, 0, 1, 0, 0, 9]),
        ("max(net, 0, -1) + min(pool, 1000) + buy_in - winnings", [140, 140, 140, 160, 160, 180]),
        # A result with no answer spoils only itself, and only if its branch is taken.
        ("6 / (place - 1)", [None, 6, 3, 2, 1.5, 1.2]),
        ("1 / (1 / knockouts)", [3, 1, 1, None, None, None]),
        ("if(knockouts, 3 / knockouts, -1)", [1, 3, 3, -1, -1, -1]),
        ("if(sqrt(net) > 5, 1, 2)", [1, 2, 2, None, None, None]),
        ("place^place^place^place", [1, 65536, None, None, None, None]),
    ],
)
def test_a_formula_scores_each_result(typed, expected):
    assert points(checked_formula(typed)) == expected


def test_each_night_has_its_own_players_and_pool():
    results = [PlacedResult(9, 1, 1, 5, 100, 0), PlacedResult(4, 1, 1, 0, 700, 0), PlacedResult(9, 2, 2, -5, None, 0)]
    assert (points("players", results), points("pool", results)) == ([2, 1, 2], [None, 7, None])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type a formula"),
        ("plaec + 1", "“plaec” is not a name"),
        ("log(players)", "“log” is not a function here. Use sqrt, ln, log10"),
        ("sqrt", "like this: sqrt(players)"),
        ("if(place, 1)", "like this: if("),
        ("2place", "“2place” needs a sign"),
        ("2(place)", "sign is missing"),
        ("1,5 * place", "comma"),
        ("(place", "bracket"),
        ("place +", "incomplete"),
        ("place # best", "“#”"),
        ("'ten'", "“'”"),
        ("place.real", "only numbers"),
        ("place // 2", "only numbers"),
        ("max(*place, 1)", "only numbers"),
        ("1e999", "at most 1,000,000,000"),
        ("1+" * 200 + "1", "at most 300 characters"),
        ("-" * 290 + "1", "at most 100 numbers"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Malformed) as refusal:
        checked_formula(typed)
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (
            {"scheme": "table", "places": "10,7,5", "for_attending": "1", "for_knockout": "0,5"},
            [12.5, 8.5, 6.5, 1, 1, 1],
        ),
        ({"scheme": "table", "places": " 10 / 7.5; 05, "}, [10, 7.5, 5, 0, 0, 0]),
        ({"scheme": "outlasted", "own_formula": "unused ("}, [5, 4, 3, 2, 1, 0]),
        ({"scheme": "square_root"}, [round(10 * math.sqrt(6 / place), 2) for place in range(1, 7)]),
        ({"scheme": "logarithm"}, [round(math.log(7) / place, 2) for place in range(1, 7)]),
        ({"scheme": "own", "own_formula": "if(place = 1, 9, 0)", "for_attending": "2"}, [11, 2, 2, 2, 2, 2]),
        ({"scheme": "own", "own_formula": "9 if place = 1 else 0", "for_attending": "2"}, [11, 2, 2, 2, 2, 2]),
        ({"scheme": "net", "for_attending": "unused"}, [50, 22, 8, -20, -20, -40]),
        ({"scheme": "table", "places": "1,000 500"}, "comma between digits"),
        ({"scheme": "table", "places": "10, 7,5"}, "comma between digits"),
        ({"scheme": "table", "places": "ten"}, "“ten” is not a number"),
        ({"scheme": "own", "own_formula": "9^9^9^9"}, "no answer for anyone"),
    ],
)
def test_every_scheme_becomes_a_formula(fields, expected):
    form = ScoringForm(fields)
    if isinstance(expected, str):
        assert expected in form.errors.as_text()
    else:
        assert not form.errors
        assert points(form.cleaned_data["formula"]) == expected
