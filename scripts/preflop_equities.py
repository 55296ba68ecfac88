"""Writes the strong bot's table of starting hands: `python -m scripts.preflop_equities`. It takes about 30 seconds."""

from pathlib import Path
from typing import Any

import numpy as np

from engine import score_many
from engine.bots.strong.combos import COMBOS, starting_hand
from engine.cards import STANDARD

BOARDS = 20_000
SEED = 0
# Hands are ordered by their equity against any hand, and against this top part of all hands, in equal parts.
GOOD_HANDS = 0.2
TARGET = Path(__file__).parent.parent / "engine/bots/strong/preflop_equities.py"
HEADING = f'''"""Made by scripts/preflop_equities.py from {BOARDS:,} random boards. Do not edit.

The starting hands, best first. Each has a byte, in hex, for its equity against each in turn: 255 is the whole pot.
"""

# ruff: noqa: E501
'''

Array = np.ndarray[Any, Any]

NAMES = sorted({starting_hand(*combo) for combo in COMBOS})
CARDS = np.array([[STANDARD.index(card) for card in combo] for combo in COMBOS])
HOLDS = np.eye(52, dtype=np.float32)[CARDS].sum(axis=1)  # By combo and card.
IS_HAND = np.array([[starting_hand(*combo) == name for name in NAMES] for combo in COMBOS], dtype=np.float32)


def equities(boards: int) -> Array:
    """Each starting hand's share of the pot against each other. Every two combos meet on every board that they fit."""
    random = np.random.default_rng(SEED)
    wins = np.zeros((len(COMBOS), len(COMBOS)), dtype=np.uint16)
    fits = np.zeros((boards, len(COMBOS)), dtype=np.float32)
    for number in range(boards):
        board = random.choice(52, 5, replace=False)
        fits[number] = is_free = HOLDS[:, board].sum(axis=1) == 0
        scores = score_many(np.hstack([CARDS[is_free], np.tile(board, (is_free.sum(), 1))]))
        places = np.full(len(COMBOS), -1, dtype=np.int16)
        places[is_free] = np.unique(scores, return_inverse=True)[1]
        wins += places[:, None] > np.where(is_free, places, np.int16(len(COMBOS)))
    share_no_card = HOLDS @ HOLDS.T == 0
    won, met = (IS_HAND.T @ (each * share_no_card) @ IS_HAND for each in (wins, fits.T @ fits))
    shares: Array = 0.5 + (won - won.T) / met / 2
    return shares


def best_first(shares: Array) -> Array:
    combos = IS_HAND.sum(axis=0)
    against_any = shares @ combos / combos.sum()
    order = np.argsort(-against_any)
    good = order[combos[order].cumsum() <= GOOD_HANDS * len(COMBOS)]
    return np.argsort(-against_any - shares[:, good] @ combos[good] / combos[good].sum())


def main() -> None:
    shares = equities(BOARDS)
    order = best_first(shares)
    as_bytes = (255 * shares).round().astype(np.uint8)
    rows = "".join(f'    "{NAMES[hand]}": "{as_bytes[hand, order].tobytes().hex()}",\n' for hand in order)
    TARGET.write_text(f"{HEADING}EQUITIES = {{\n{rows}}}\n")


if __name__ == "__main__":
    main()
