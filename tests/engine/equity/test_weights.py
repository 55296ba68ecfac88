"""Ranges with weights. Each answer is compared with a weighted mean over single hands."""

from itertools import product

import pytest

from engine.equity import equity
from engine.equity.ranges import parse_range
from engine.errors import Malformed

TURN = "Qh7c2d9s"


def by_single_hands(ranges, board):
    total, sums = 0, [0] * len(ranges)
    for matchup in product(*(parse_range(text).items() for text in ranges)):
        (first, first_weight), (second, second_weight) = matchup
        if not set(first) & set(second) and not any(card in board for card in first + second):
            shares = equity([first, second], board=board).equity
            total += first_weight * second_weight
            sums = [so_far + first_weight * second_weight * share for so_far, share in zip(sums, shares, strict=True)]
    return [share / total for share in sums]


@pytest.mark.parametrize("text", ["AA:0.5,KK", "kk aa : .5", "AA:50%; KK:1", "KK+,AA:0.5", "AA:0.5,QQ+,QQ:0"])
def test_spellings(text):
    assert sorted(parse_range(text).items()) == sorted(
        (parse_range("KK") | dict.fromkeys(parse_range("AA"), 0.5)).items()
    )


@pytest.mark.parametrize("text", ["A5-A2s", "A2s-A5", "A5s-A2s"])
def test_a_suffix_at_one_end_of_a_run_holds_for_both(text):
    assert parse_range(text) == parse_range("A2s,A3s,A4s,A5s")
    assert len(parse_range(text)) == 16


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "a weight is from 0 to 1") for text in ("AA:50", "AA:", "AA:-1", "AA:x", "AsKd:101%", "AA:1:1")),
        ("AA:0.5,AA:0.6", "different weight"),
        ("A5s-A2o", "ends must be alike"),
        ("AA:0", "No hand of the range"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Malformed, match=reason):
        equity([text, "7h7c"])


@pytest.mark.parametrize(
    ("ranges", "board"),
    [(["AA:0.1,JTs", "AKs:0.3,99:0.9,AsQs"], TURN), (["AsAh:0.2,AdAc:0.7,5s5h", "KsKh"], "")],
    ids=["deal by deal", "boards by rank"],
)
def test_exact_equity_is_the_weighted_mean_and_counts_each_deal_once(ranges, board):
    result = equity(ranges, board=board)
    assert result.exact
    assert result.equity == pytest.approx(by_single_hands(ranges, board), abs=1e-12)
    assert result.trials == equity([",".join(map("".join, parse_range(text))) for text in ranges], board=board).trials


@pytest.mark.parametrize("most_joined", [400_000, 10], ids=["one list of matchups", "a list for each range"])
def test_sampled_equity_agrees_with_the_exact(monkeypatch, most_joined):
    ranges = ["AA:0.1,JTs,AKo:0.05", "AKs:0.3,99:0.9,AsQs"]
    exact = equity(ranges, board=TURN[:6]).equity[0]
    monkeypatch.setattr("engine.equity.matchups.MAX_JOIN", most_joined)
    sampled = equity(ranges, board=TURN[:6], trials=50_000)
    assert (sampled.exact, sampled.trials) == (False, 50_000)
    assert sampled.equity[0] == pytest.approx(exact, abs=4 * sampled.standard_error[0])
