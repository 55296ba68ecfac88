"""Whole orderings, against the known counts."""

from collections import Counter
from hashlib import sha256
from itertools import combinations

import pytest

from engine import ranking
from engine.cards import JOKERS, SHORT_DECK, STANDARD
from engine.ranking.high import SHORT_HIGH, STANDARD_HIGH
from tests.engine.ranking.hands import every_kind_of_five

pytestmark = pytest.mark.slow


def census(high, pack):
    """From the worst category to the best: its name, its hands and its distinct values."""
    scores = Counter(map(high.score, combinations(pack, 5)))
    hands, values = Counter(), Counter()
    for score in sorted(scores):
        category, _ = high.read(score)
        hands[category] += scores[score]
        values[category] += 1
    return [(category, hands[category], values[category]) for category in hands]


def test_all_2_598_960_hands_fall_into_the_7_462_known_values():
    assert census(STANDARD_HIGH, STANDARD) == [
        ("High Card", 1_302_540, 1_277),
        ("Pair", 1_098_240, 2_860),
        ("Two Pair", 123_552, 858),
        ("Three of a Kind", 54_912, 858),
        ("Straight", 10_200, 10),
        ("Flush", 5_108, 1_277),
        ("Full House", 3_744, 156),
        ("Four of a Kind", 624, 156),
        ("Straight Flush", 40, 10),
    ]


def test_all_376_992_short_deck_hands():
    assert census(SHORT_HIGH, SHORT_DECK) == [
        ("High Card", 122_400, 120),
        ("Pair", 193_536, 504),
        ("Two Pair", 36_288, 252),
        ("Three of a Kind", 16_128, 252),
        ("Straight", 6_120, 6),
        ("Full House", 1_728, 72),
        ("Flush", 480, 120),
        ("Four of a Kind", 288, 72),
        ("Straight Flush", 24, 6),
    ]


def test_all_270_725_badugi_hands():
    scores = Counter(ranking.BADUGI.score(hand, ()) for hand in combinations(STANDARD, 4))
    sizes = Counter()
    for score, hands in scores.items():
        sizes[score >> 16] += hands
    assert sizes == {4: 17_160, 3: 154_440, 2: 96_252, 1: 2_873}
    assert len(scores) == 1_092


FIVES = list(every_kind_of_five())
WITH_A_JOKER = [(*hand[:4], JOKERS[0]) for hand in FIVES]
DIGESTS = {
    "HIGH": (FIVES, 7_462, "a9880b02f2549348"),
    "SHORT_DECK_HIGH": (list(every_kind_of_five("6789TJQKA")), 1_404, "1f5c41487df5d595"),
    "JOKERS_HIGH": (FIVES + WITH_A_JOKER, 7_474, "a1ddb625189fcafa"),
    "DEUCES_WILD_HIGH": (FIVES, 5_162, "c0b3159726cd784a"),
    "ACE_TO_FIVE": (FIVES, 6_175, "2387d299137a751e"),
    "EIGHT_LOW": (FIVES, 56, "d8d2a4ca6529a1da"),
    "DEUCE_TO_SEVEN": (FIVES, 7_462, "7b64eeb683dedc44"),
    "BADUGI": (FIVES, 1_088, "ca9b6ca3dee05e0d"),
    "ACE_HIGH_BADUGI": (FIVES, 1_088, "17d4988989186e04"),
}


def ordering(share, hands):
    """The number of values, and a digest of the hands from worst to best with their ties and names."""
    ranked = [(best, hand) for hand in hands if (best := share.best(hand, ()))]
    places = {score: place for place, score in enumerate(sorted({best.score for best, _ in ranked}))}
    lines = sorted(f"{places[best.score]:04} {''.join(hand)} {best.description}" for best, hand in ranked)
    return len(places), sha256("\n".join(lines).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", DIGESTS)
def test_no_ordering_or_name_changes_unnoticed(name):
    hands, values, digest = DIGESTS[name]
    assert ordering(getattr(ranking, name), hands) == (values, digest)
