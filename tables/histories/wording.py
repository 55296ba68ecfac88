"""How the history pages write hands and amounts."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.amounts import format_chips
from engine.cards import UNKNOWN
from engine.catalog import full_name
from engine.history.played import PlayedHand


class Signed(NamedTuple):
    text: str
    tone: str

    def __str__(self) -> str:
        return self.text


def signed_chips(chips: int, decimals: int) -> Signed:
    return _signed(chips, format_chips(abs(chips), decimals))


def signed_blinds(blinds: float) -> Signed:
    return _signed(round(blinds, 1), f"{abs(blinds):,.1f}")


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
        "title": full_name(rules.game, rules.limit),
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
        return pot if hand.is_imported else "Watched"
    if me.folded_on is not None:
        return "Folded"
    awards = [
        award for pot in hand.pots for award in pot.awards if award["type"] == "award" and award["seat"] == me.seat
    ]
    if named := next((award["description"] for award in awards if award["description"]), None):
        return str(named).split(",")[0]
    return "Lost at showdown" if hand.streets[-1].name == "showdown" and not awards else "Uncontested"
