"""Each game's own rule decides a heads-up pot. The rankings themselves are proved elsewhere."""

import pytest

from tests.engine.hand.dealer import Dealt

FIRST, SECOND, SPLIT = [0], [1], [0, 1]


@pytest.mark.parametrize(
    ("game", "cards", "winners"),
    [
        pytest.param("omaha", "AhKsKd3c QsQd4c6d 2h5h9h Jh Qc", SECOND, id="one heart makes no flush in Omaha"),
        pytest.param("omaha8", "KsKdQc2h JsJd9c9d Ah3c4d 5s Kh", FIRST, id="one low card makes no low"),
        pytest.param("omaha8", "KsKdQcQh 9c2dJsJd Ah3c4d 8s Kh", FIRST, id="a nine is not low"),
        pytest.param("omaha8", "KsKdQcQh 7c2dJsJd Ah3c4d 8s Kh", SPLIT, id="each half picks its own cards"),
        pytest.param("short-deck", "9s9d AhJh 9h6h6c Kh Td", SECOND, id="a flush beats a full house"),
        pytest.param("short-deck", "9s9d As6d 9h7c8c Kh Qd", SECOND, id="A-6-7-8-9 beats trips"),
        pytest.param("holdem-jokers", "JhTh Jo1Jo2 AhKhQh Ad Ac", SECOND, id="five aces beat a royal flush"),
        pytest.param("draw-deuces", "AsAdAhKsKd 2c2d7s7d9c", SECOND, id="deuces are wild"),
        pytest.param("a5-single", "6c4d3h2dAc As2s3s4s5s", SECOND, id="ace-to-five ignores straights and flushes"),
        pytest.param("27-single", "As2d3c4h5s Kc9d8h7s2c", SECOND, id="the ace is high in deuce-to-seven"),
        pytest.param("27-single", "6s2d3c4h5s Kc9d8h7s2c", SECOND, id="a straight counts in deuce-to-seven"),
        pytest.param("badugi", "As2d3c4c KcQdJhTs", SECOND, id="any badugi beats three cards"),
        pytest.param("badacey", "As2d3c4hKs 2s3s4s5s6d", SPLIT, id="badacey splits badugi and ace-to-five"),
        pytest.param("badeucy", "As2d3c4h5h 2s3d4c7h8s", [1, 1], id="the ace is high in both halves of badeucy"),
    ],
)
def test_who_wins(game, cards, winners):
    assert Dealt(2, cards, game).call_down().events_of("award", "seat") == winners


def test_courchevel_turns_up_one_card_of_the_flop_before_any_betting():
    hand = Dealt(2, game="courchevel")
    assert len(hand.hand.board) == 1
    assert len(hand.call_down("flop").hand.board) == 3
