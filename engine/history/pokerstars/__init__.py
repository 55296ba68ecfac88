"""Writing a hand as PokerStars does, which is the text that every tracker imports."""

from engine.history.house_rules import Inexpressible, require_common_payout
from engine.history.played import PlayedHand
from engine.history.pokerstars.ending import ending
from engine.history.pokerstars.heading import GAME_NAMES, heading
from engine.history.pokerstars.play import play
from engine.history.pokerstars.wording import Wording
from engine.language import gettext_noop

__all__ = ["GAME_NAMES", "entry", "write"]


def write(hand: PlayedHand) -> str:
    if hand.rules.game.key not in GAME_NAMES:
        raise Inexpressible(gettext_noop("This format has no name for %(game)s."), hand.rules.game.name)
    require_common_payout(hand)
    words = Wording.of(hand)
    return "\n".join([*heading(hand, words), *play(hand, words), *ending(hand, words), ""])


def entry(hand: PlayedHand) -> str:
    return write(hand) + "\n\n\n"
