"""How the history pages write hands and amounts."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from engine.amounts import format_chips, format_number
from engine.cards import UNKNOWN
from engine.catalog import full_name
from engine.history.played import PlayedHand
from tables.shared.engine_names import local_name

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

POSITION_NAMES = {
    "EP": gettext_lazy("Early position"),
    "MP": gettext_lazy("Middle position"),
    "CO": gettext_lazy("Cutoff"),
    "BTN": gettext_lazy("Button"),
    "SB": gettext_lazy("Small blind"),
    "BB": gettext_lazy("Big blind"),
}


class Habit(NamedTuple):
    """`taken` and `chances` are the filters that find its hands."""

    name: "StrOrPromise"
    meaning: "StrOrPromise"
    taken: str
    chances: str


def _habit(key: str, name: "StrOrPromise", meaning: "StrOrPromise") -> dict[str, Habit]:
    return {key: Habit(name, meaning, key, f"{key}_chances")}


HABITS = {
    **_habit("vpip", gettext_lazy("VPIP"), gettext_lazy("Put chips in by choice in the first round.")),
    **_habit("pfr", gettext_lazy("PFR"), gettext_lazy("Raised in the first round.")),
    **_habit("three_bet", gettext_lazy("3-bet"), gettext_lazy("Re-raised a single raise in the first round.")),
    **_habit(
        "fold_to_three_bet", gettext_lazy("Fold to 3-bet"), gettext_lazy("Raised first, and folded to a re-raise.")
    ),
    **_habit("steal", gettext_lazy("Steal"), gettext_lazy("Raised first in from the cutoff, button or small blind.")),
    **_habit("fold_to_steal", gettext_lazy("Fold to steal"), gettext_lazy("Gave up a blind to a steal.")),
    **_habit("c_bet", gettext_lazy("C-bet"), gettext_lazy("Bet the flop as the last raiser before it.")),
    **_habit("fold_to_c_bet", gettext_lazy("Fold to c-bet"), gettext_lazy("Folded to a c-bet on the flop.")),
    **_habit("turn_c_bet", gettext_lazy("Turn c-bet"), gettext_lazy("Bet again after a c-bet was called.")),
    **_habit("fold_to_turn_c_bet", gettext_lazy("Fold to turn c-bet"), gettext_lazy("Folded to that second bet.")),
    **_habit("check_raise", gettext_lazy("Check-raise"), gettext_lazy("Checked, and then raised a bet.")),
    "aggression": Habit(
        gettext_lazy("Aggression"),
        gettext_lazy("Bet or raised in later rounds, against calls and folds."),
        "bets",
        "later_decisions",
    ),
    "went_to_showdown": Habit(
        gettext_lazy("Went to showdown"),
        gettext_lazy("Of the hands that saw the flop, or its like."),
        "showdown",
        "saw_flop",
    ),
    "won_at_showdown": Habit(
        gettext_lazy("Won at showdown"), gettext_lazy("Took any part of a pot."), "won_showdown", "showdown"
    ),
}


def figure_name(figure: str) -> str:
    """Says which hands a filter by figure finds."""
    for habit in HABITS.values():
        if figure == habit.taken:
            return _("Hands that count towards: %(figure)s") % {"figure": habit.name}
        if figure == habit.chances:
            return _("Hands with a chance of: %(figure)s") % {"figure": habit.name}
    others = {
        "calls": _("Hands with a call after the first round"),
        "folds": _("Hands with a fold after the first round"),
    }
    return others.get(figure) or _("Hands without a showdown")


class Signed(NamedTuple):
    text: str
    tone: str

    def __str__(self) -> str:
        return self.text


def signed_chips(chips: int, decimals: int) -> Signed:
    return _signed(chips, format_chips(abs(chips), decimals))


def signed_blinds(blinds: float) -> Signed:
    return _signed(round(blinds, 1), format_number(abs(blinds), 1))


def _signed(amount: float, digits: str) -> Signed:
    if not amount:
        return Signed(digits, "even")
    return Signed(f"+{digits}", "up") if amount > 0 else Signed(f"\N{MINUS SIGN}{digits}", "down")


def outline(hand: PlayedHand) -> dict[str, Any]:
    """Summarises a hand. Its stakes are the blinds, or the two bet sizes in fixed limit."""
    rules, me = hand.rules, hand.viewer
    pair = (rules.min_bet, rules.big_bet) if rules.limit == "fixed-limit" else (rules.small_blind, rules.min_bet)
    return {
        "id": hand.id,
        "title": local_name(full_name(rules.game, rules.limit)),
        "stakes": "/".join(format_chips(chips, hand.decimals) for chips in pair),
        "place": hand.tournament.name if hand.tournament else hand.table_name,
        "number": hand.number,
        "at": hand.ended_at,
        "cards": " ".join(me.cards) if me and set(me.cards) != {UNKNOWN} else "",
        "is_imported": hand.is_imported,
        "boards": [" ".join(board) for board in hand.boards],
        "net": me and signed_chips(me.finishing_stack - me.starting_stack, hand.decimals),
        "ending": _ending(hand),
    }


def _ending(hand: PlayedHand) -> str:
    me = hand.viewer
    if me is None:
        pot = _("Pot of %(chips)s") % {"chips": format_chips(hand.total, hand.decimals)}
        return pot if hand.is_imported else pgettext("how a hand ended", "Watched")
    if me.folded_on is not None:
        return pgettext("how a hand ended", "Folded")
    awards = [
        award for pot in hand.pots for award in pot.awards if award["type"] == "award" and award["seat"] == me.seat
    ]
    if named := next((award["description"] for award in awards if award["description"]), None):
        return local_name(named).split(",")[0]
    return (
        _("Lost at showdown")
        if hand.streets[-1].name == "showdown" and not awards
        else pgettext("how a hand ended", "Uncontested")
    )
