"""The review's findings in words. They are stored as names and numbers, and worded here in the reader's language."""

from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.amounts import format_chips, format_number
from engine.review.judgements import Kind, Leak, Sureness
from tables.study.queries.reviews import LeakFound, Mistake


class LeakWords(NamedTuple):
    title: Promise
    evidence: Promise
    advice: Promise


STREETS = {
    "preflop": _("Before the flop"),
    "flop": _("On the flop"),
    "turn": _("On the turn"),
    "river": _("On the river"),
}
SURENESS: dict[Sureness, Promise] = {
    "clear": _("Clear mistake"),
    "likely": _("Likely mistake"),
    "possible": _("Possible mistake"),
}
MISTAKES: dict[Kind, Promise] = {
    "weak_entry": _(
        "You put in %(chips)s with a hand that about %(had)d%% of starting hands beat. "
        "From this seat, only the best %(needed)d%% or so are worth playing."
    ),
    "good_hand_folded": _(
        "Nobody had raised, and you folded one of the best %(had)d%% of starting hands. "
        "From this seat, the best %(needed)d%% or so are worth playing."
    ),
    "limp": _(
        "You were the first to play, and just called. "
        "A raise can win the blinds at once, and builds the pot for a hand that is worth playing."
    ),
    "weak_against_raise": _(
        "After a raise, you put in %(chips)s with a hand that about %(had)d%% of starting hands beat. "
        "At that price, only the best %(needed)d%% or so are worth playing."
    ),
    "good_hand_folded_to_raise": _(
        "You folded one of the best %(had)d%% of starting hands rather than call %(chips)s. "
        "At that price, the best %(needed)d%% or so are worth playing."
    ),
    "missed_reraise": _(
        "You just called a raise with one of the best %(had)d%% of starting hands. "
        "Raising again gets more chips in while you are probably ahead."
    ),
    "bad_call": _(
        "You called %(chips)s to win %(pot)s, which pays only if you win %(needed)d%% of the time. "
        "Against the hands that usually bet like this, yours wins about %(had)d%%."
    ),
    "bad_fold": _(
        "You folded rather than call %(chips)s to win %(pot)s, which pays if you win %(needed)d%% of the time. "
        "Against the hands that usually bet like this, yours wins about %(had)d%%."
    ),
    "free_fold": _("You folded when you could have checked for nothing, and gave up your chance at a pot of %(pot)s."),
    "missed_bet": _(
        "You were last to act, and checked a hand that wins about %(had)d%% of the time. "
        "Worse hands would often have called a bet into this pot of %(pot)s."
    ),
    "missed_raise": _(
        "You just called %(chips)s with a hand that wins about %(had)d%% of the time, even against a bet. "
        "Worse hands would often have called a raise."
    ),
    "bluff": _(
        "You put %(chips)s into a pot of %(pot)s with a hand that wins only about %(had)d%% of the time. "
        "That pays only if everyone folds at least %(needed)d%% of the time."
    ),
}
LEAKS: dict[Leak, LeakWords] = {
    "plays_too_many_hands": LeakWords(
        _("You play too many hands"),
        _("When nobody had raised, you played %(lapses)s of %(chances)s hands that were far too weak for your seat."),
        _("Fold more of them, above all when many players have yet to act."),
    ),
    "plays_too_few_hands": LeakWords(
        _("You fold good hands before the flop"),
        _("When nobody had raised, you folded %(lapses)s of %(chances)s hands that were well worth playing."),
        _("Raise with more hands, above all on the button and just before it."),
    ),
    "limps": LeakWords(
        _("You call the blind when you should raise"),
        _("As the first to play, you just called with %(lapses)s of %(chances)s hands that were worth a raise."),
        _("If a hand is worth playing first, raise with it."),
    ),
    "calls_raises_too_often": LeakWords(
        _("You play weak hands against raises"),
        _("Facing a raise before the flop, you played %(lapses)s of %(chances)s hands that were far too weak."),
        _("It takes a better hand to call a raise than to make one."),
    ),
    "folds_to_raises_too_often": LeakWords(
        _("You give up too easily to raises"),
        _("Facing a raise before the flop, you folded %(lapses)s of %(chances)s hands that were well worth the price."),
        _("Play on with more good hands, above all in the big blind, where you have paid a part already."),
    ),
    "rarely_reraises": LeakWords(
        _("You rarely re-raise your best hands"),
        _("Facing a raise before the flop, you just called with %(lapses)s of %(chances)s top hands."),
        _("Raise again with them, to about three times the first raise."),
    ),
    "calls_too_often": LeakWords(
        _("You call too much after the flop"),
        _("You called %(lapses)s of %(chances)s bets that your hand was too weak to pay for."),
        _("Compare the price with your chances. To call a bet of half the pot, you must win one time in four."),
    ),
    "folds_too_often": LeakWords(
        _("You fold too much after the flop"),
        _("You folded to %(lapses)s of %(chances)s bets that your hand was good enough to call."),
        _("You need not be sure of winning. To call a bet of half the pot, it is enough to win one time in four."),
    ),
    "misses_value": LeakWords(
        _("You do not bet your strong hands"),
        _("Last to act with a strong hand, you only checked or called %(lapses)s times out of %(chances)s."),
        _("Bet when you are probably ahead, so that worse hands pay you."),
    ),
    "bluffs_too_often": LeakWords(
        _("You bluff too often"),
        _("With a weak hand after the flop, you bet or raised %(lapses)s times out of %(chances)s."),
        _("Bluff less often, against one opponent, and with hands that can still improve."),
    ),
}


def explain_mistake(mistake: Mistake) -> dict[str, Any]:
    hand, lapse = mistake
    facts = {
        "chips": format_chips(lapse["chips"], hand.decimals),
        "pot": format_chips(lapse["pot"], hand.decimals),
        "had": _percent(lapse["had"]),
        "needed": _percent(lapse["needed"]),
    }
    return {
        "hand": hand,
        "step": lapse["step"],
        "street": STREETS[lapse["street"]],
        "cards": " ".join(lapse["cards"]),
        "board": " ".join(lapse["board"]),
        "sureness": lapse["sureness"],
        "verdict": SURENESS[lapse["sureness"]],
        "text": str(MISTAKES[lapse["kind"]]) % facts,
        "cost": _rough(mistake.big_blinds),
    }


def explain_leak(leak: LeakFound) -> dict[str, Any]:
    finding = leak.finding
    words = LEAKS[finding.leak]
    counts = {"lapses": format_number(finding.lapses), "chances": format_number(finding.chances)}
    return {
        "title": words.title,
        "evidence": str(words.evidence) % counts,
        "advice": words.advice,
        "sureness": finding.sureness,
        "cost": _rough(leak.big_blinds),
        "examples": [explain_mistake(example) for example in leak.examples],
    }


def _percent(part: float) -> int:
    """An estimate never claims to be certain."""
    return min(max(round(100 * part), 1), 99)


def _rough(big_blinds: float) -> int:
    """Whole big blinds, and no more than two figures of them."""
    return int(float(f"{big_blinds:.2g}") + 0.5)
