"""Reading a player's own reviews. A page reads at most `MAX_HANDS` rows, however many they have played."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from engine.catalog import find_game_and_limit
from engine.review import Finding, HandReview, can_review, find_leaks
from engine.review.judgements import Lapse
from tables.access.hands import visible_hands
from tables.models import Player, Result, Review

MAX_HANDS = 2_000
MISTAKES_SHOWN = 5
EXAMPLES_SHOWN = 3
LEAST_COST = 0.5  # Big blinds. A smaller mistake is worth a word only as part of a habit.


class Played(NamedTuple):
    hand_id: int
    at: datetime
    game: str  # With its limit.
    big_blind: int
    decimals: int


class Mistake(NamedTuple):
    hand: Played
    lapse: Lapse

    @property
    def big_blinds(self) -> float:
        return self.lapse["cost"] / self.hand.big_blind


class LeakFound(NamedTuple):
    finding: Finding
    big_blinds: float
    examples: list[Mistake]


class Reviews(NamedTuple):
    done: dict[Played, HandReview]  # The latest first.
    waiting: int
    unasked: list[int]

    def costliest(self) -> list[Mistake]:
        return [mistake for mistake in _mistakes(self.done) if mistake.big_blinds >= LEAST_COST][:MISTAKES_SHOWN]

    def by_game(self) -> dict[str, dict[Played, HandReview]]:
        """The most played game comes first."""
        games: dict[str, dict[Played, HandReview]] = {}
        for hand, judged in self.done.items():
            games.setdefault(hand.game, {})[hand] = judged
        return dict(sorted(games.items(), key=lambda game: -len(game[1])))


def reviews_of(player: Player, results: QuerySet[Result]) -> Reviews:
    """`results` are the player's. A hand that they may no longer open, as after leaving a club, is left out."""
    latest = results.exclude(at=None).order_by("-at").values_list(*Played._fields)[:MAX_HANDS]
    hands = {hand.hand_id: hand for hand in map(Played._make, latest) if can_review(find_game_and_limit(hand.game)[0])}
    visible = set(visible_hands(player).filter(pk__in=hands).values_list("pk", flat=True))
    stored = dict(Review.objects.filter(player=player, hand__in=visible).values_list("hand", "judged"))
    done = {hand: judged for pk, hand in hands.items() if (judged := stored.get(pk))}
    return Reviews(done, len(stored) - len(done), sorted(visible - stored.keys()))


def leaks_in(hands: dict[Played, HandReview]) -> list[LeakFound]:
    """The costliest comes first."""
    mistakes, leaks = _mistakes(hands), []
    for finding in find_leaks(hands.values()):
        own = [mistake for mistake in mistakes if mistake.lapse["leak"] == finding.leak]
        leaks.append(LeakFound(finding, sum(mistake.big_blinds for mistake in own), own[:EXAMPLES_SHOWN]))
    return sorted(leaks, key=lambda leak: -leak.big_blinds)


def reviews_after(player: Player, hand_id: int, most: int) -> list[tuple[int, Any]]:
    rows = Review.objects.filter(player=player, hand__gt=hand_id, judged__isnull=False)
    return list(rows.order_by("hand").values_list("hand", "judged")[:most])


def _mistakes(hands: dict[Played, HandReview]) -> list[Mistake]:
    """The costliest comes first."""
    mistakes = [Mistake(hand, lapse) for hand, judged in hands.items() for lapse in judged["lapses"]]
    return sorted(mistakes, key=lambda mistake: -mistake.big_blinds)
