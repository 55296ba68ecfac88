"""Reviewing each bot's hands, and comparing what the review says with what is true."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple, get_args

from benchmarks.leaks.planting import STRENGTHS
from engine import Table
from engine.bots.decision import Strategy
from engine.cards import Cards
from engine.equity import equity
from engine.events import Event
from engine.history.frames import steps_of
from engine.history.statistics import tally
from engine.library.views import hand_events
from engine.review import HandReview, find_leaks, review
from engine.review.judgements import Lapse, Leak, Sureness


class Dealt(NamedTuple):
    """One hand, by player."""

    seen: dict[str, list[Event]]
    cards: dict[str, Cards]


class Outcome(NamedTuple):
    """One bot's."""

    planted: set[Leak]
    named: set[Leak]
    counts: Counter[str]
    priced: list[tuple[Lapse, float]]  # Heads-up calls and folds that were faulted, with the hand's true share.


def deal(game: str, strategies: Sequence[Strategy], hands: int, seed: int) -> list[Dealt]:
    """Every hand starts from 100 big blinds each, with the button one seat on."""
    rng, players = Random(seed), {str(seat): strategy for seat, strategy in enumerate(strategies)}
    dealt = []
    for number in range(hands):
        table = Table(game, list(players), seats=len(players), seed=f"{seed}-{number}")
        table.deal(button=str(number % len(players)))
        while name := table.turn:
            table.act(**players[name](table.view(name), table.events(name), rng).as_arguments())
        seen = {name: hand_events(table._position, name, None) for name in players}
        dealt.append(Dealt(seen, {name: table.cards(name) for name in players}))
    return dealt


def outcome_of(dealt: Sequence[Dealt], seat: int, planted: Iterable[Leak]) -> Outcome:
    player = str(seat)
    reviews = [review(hand.seen[player], player) for hand in dealt]
    return Outcome(
        planted=set(planted),
        named={finding.leak for finding in find_leaks(reviews)},
        counts=sum((tally(hand.seen[player])[player].counts for hand in dealt), Counter()),
        priced=[each for hand, judged in zip(dealt, reviews, strict=True) for each in _priced(hand, player, judged)],
    )


def _priced(dealt: Dealt, player: str, judged: HandReview) -> Iterator[tuple[Lapse, float]]:
    for lapse in judged["lapses"]:
        if lapse["kind"] in ("bad_call", "bad_fold") and lapse["board"]:
            hand = steps_of(dealt.seen[player], player)[lapse["step"]].hand
            others = [dealt.cards[other.id] for other in hand.players if not other.folded and other.id != player]
            if len(others) == 1:
                yield lapse, equity([lapse["cards"], *others], game=hand.rules.game.key, board=hand.board).equity[0]


def print_leaks(outcomes: Sequence[Outcome]) -> None:
    print(f"{'':28}{'planted':>8}{'named':>8}{'false':>8}{'VPIP':>8}{'PFR':>8}{'aggression':>12}")
    for leak in STRENGTHS:
        having = [each for each in outcomes if leak in each.planted]
        named, false = (sum(leak in each.named for each in group) for group in (having, outcomes))
        print(f"{leak:28}{len(having):8}{named:8}{false - named:8}{_habits(having)}")
    sound = [each for each in outcomes if not each.planted]
    print(f"{f'{len(sound)} bots with no leak':44}{sum(len(each.named) for each in sound):8}{_habits(sound)}")
    planted, claims = sum(len(each.planted) for each in outcomes), sum(len(each.named) for each in outcomes)
    true = sum(len(each.planted & each.named) for each in outcomes)
    print(f"Named {true} of {planted} leaks ({true / planted:.0%}).", end=" ")
    print(f"{claims - true} of {claims} claims were false ({(claims - true) / max(claims, 1):.0%}).")


def _habits(outcomes: Sequence[Outcome]) -> str:
    counts = sum((each.counts for each in outcomes), Counter[str]())
    if not counts["bets"]:
        return ""
    vpip, pfr = (counts[name] / counts[f"{name}_chances"] for name in ("vpip", "pfr"))
    return f"{vpip:8.0%}{pfr:8.0%}{counts['bets'] / (counts['bets'] + counts['calls'] + counts['folds']):12.0%}"


def print_prices(outcomes: Sequence[Outcome]) -> None:
    print(f"{'':20}{'decisions':>10}{'needed':>10}{'estimated':>10}{'true':>10}")
    priced = [pair for each in outcomes for pair in each.priced]
    for kind in ("bad_call", "bad_fold"):
        for sureness in get_args(Sureness):
            alike = [(lapse, true) for lapse, true in priced if (lapse["kind"], lapse["sureness"]) == (kind, sureness)]
            columns = zip(*((lapse["needed"], lapse["had"], true) for lapse, true in alike), strict=True)
            print(f"{f'{kind}, {sureness}':20}{len(alike):10}" + "".join(f"{fmean(each):10.0%}" for each in columns))
