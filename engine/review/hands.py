"""Reviewing one player's part in one finished hand."""

from collections.abc import Sequence
from itertools import islice
from typing import TypedDict

from engine.catalog import find_game
from engine.events import Event, seen_by
from engine.history.played import start_of
from engine.review import pot_odds, starting_hands
from engine.review.choices import Choice, choices_of
from engine.review.equities import equity_of
from engine.review.judgements import Judgement, Lapse, Leak
from engine.variants import Game

# One quick estimate passes most decisions. Nothing is called a lapse until a closer one agrees.
_CLOSER_RUNS = 4


class HandReview(TypedDict):
    decisions: int
    chances: list[Leak]
    lapses: list[Lapse]


def can_review(game: Game) -> bool:
    """Hold'em and Omaha of every kind: games with a board, where nothing is discarded or dealt face up early."""
    return game.board_size > 0 and not game.board_on[0] and not any(street.discard for street in game.streets)


def review(events: Sequence[Event], viewer: str, *, acts: int | None = None) -> HandReview:
    """`acts` is how many actions the player sent, if known. The dealer's fold for someone who is away looks like any
    other, so only that many are judged.
    """
    seen = seen_by(viewer, events)
    is_over = any(event["type"] == "hand_end" for event in seen)
    choices = choices_of(seen, viewer) if is_over and can_review(find_game(start_of(seen)["game"])) else ()
    judgements = [_judge(choice) for choice in islice(choices, acts)]
    return HandReview(
        decisions=len(judgements),
        chances=[leak for judgement in judgements for leak in judgement.chances],
        lapses=[judgement.lapse for judgement in judgements if judgement.lapse],
    )


def _judge(choice: Choice) -> Judgement:
    spot = choice.spot
    if not spot.street:
        # When a call leaves less than itself to bet, the hand is as good as all-in, and only its equity counts.
        is_for_stacks = choice.raises and choice.behind < spot.legal.call
        if not is_for_stacks and (spot.legal.call or choice.action != "fold"):
            return starting_hands.judge(choice)
    judgement = pot_odds.judge(choice, equity_of(spot, 1))
    return pot_odds.judge(choice, equity_of(spot, _CLOSER_RUNS)) if judgement.lapse else judgement
