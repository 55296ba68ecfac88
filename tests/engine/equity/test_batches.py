from itertools import combinations, combinations_with_replacement
from random import Random

import numpy as np
import pytest

from engine import Malformed, score, score_many
from engine.cards import STANDARD

HAND = ["As", "Kd", "7h", "7c", "2s", "9s", "Ts"]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_collection_of_ranks_and_every_flush_scores_as_it_does_alone(size):
    random = Random(size)
    collections = (ranks for ranks in combinations_with_replacement(range(13), size) if ranks[0] != ranks[-1])
    hands = [[4 * rank + place % 4 for place, rank in enumerate(ranks)] for ranks in collections]
    hands = [hand for hand in hands if len(set(hand)) == size]
    for count in range(5, size + 1):
        for ranks in combinations(range(13), count):
            suit = random.randrange(4)
            others = random.sample([code for code in range(52) if code % 4 != suit], size - count)
            hands.append(random.sample([4 * rank + suit for rank in ranks] + others, size))
    assert score_many(np.array(hands)).tolist() == [score([STANDARD[code] for code in hand]) for hand in hands]


@pytest.mark.parametrize("write", [list, tuple, "".join, " ".join, ",".join, lambda hand: " ".join(hand).upper()])
@pytest.mark.parametrize("size", [5, 7])
def test_hands_in_any_spelling(write, size):
    random = Random(0)
    hands = [random.sample(STANDARD, size) for _ in range(50)]
    assert score_many(map(write, hands)).tolist() == list(map(score, hands))


def test_mixed_sizes_jokers_arrays_of_text_and_no_hands():
    hands = [HAND, HAND[:5], [*HAND[:6], "Jo1"], "A♠ K♠ Q♠ J♠ 10♠"]
    assert score_many(hands).tolist() == list(map(score, hands))
    assert score_many(np.array([HAND])).tolist() == [score(HAND)]
    assert len(score_many([])) == len(score_many(np.empty((0, 7), dtype=np.uint8))) == 0


@pytest.mark.parametrize(
    ("hands", "code", "row"),
    [
        ([HAND, [*HAND[:6], "As"]], "duplicate_card", 1),
        ([HAND, HAND, [*HAND[:6], "Zx"]], "unknown_card", 2),
        ([["As Kd", *HAND[2:]]], "unknown_card", 0),
        ([HAND[:4]], "wrong_card_count", 0),
        ([HAND, None], "unknown_card", 1),
        ("".join(HAND), "wrong_hand_count", None),
        (np.array([range(7), [51] * 7]), "duplicate_card", 1),
        (np.array([range(46, 53)]), "unknown_card", None),
        (np.array([range(-1, 6)]), "unknown_card", None),
        (np.array([range(7)], dtype=float), "unknown_card", None),
        (np.arange(7), "wrong_card_count", None),
    ],
)
def test_a_bad_hand_is_refused_and_named(hands, code, row):
    with pytest.raises(Malformed) as refusal:
        score_many(hands)
    assert (refusal.value.code, refusal.value.context.get("hand")) == (code, row)
