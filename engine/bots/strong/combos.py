"""The 1,326 pairs of hole cards, and the 169 starting hands that they fall into."""

from itertools import combinations

from engine.cards import STANDARD, rank_of, suit_of

COMBOS = tuple(combinations(reversed(STANDARD), 2))
"""The higher card comes first. Lists that are "by combo" follow this order."""

COMBOS_WITH: dict[str, list[int]] = {card: [] for card in STANDARD}
for _index, _combo in enumerate(COMBOS):
    for _card in _combo:
        COMBOS_WITH[_card].append(_index)


def starting_hand(first: str, second: str) -> str:
    """Such as `AKs`, `T9o` or `77`."""
    high, low = (first, second) if rank_of(first) >= rank_of(second) else (second, first)
    if high[0] == low[0]:
        return high[0] * 2
    return high[0] + low[0] + ("s" if suit_of(high) == suit_of(low) else "o")
