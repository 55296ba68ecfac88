"""What the player to act may do: the one answer behind the buttons, the bots and the refusals."""

from typing import NamedTuple

from engine.hand.limits import may_fold_to_bring_in, must_bring_in, raise_range, to_call
from engine.hand.state import ActionKind, Hand


class Legal(NamedTuple):
    actions: tuple[ActionKind, ...]
    call: int = 0  # What a call, or the bring-in, costs.
    min_to: int | None = None
    max_to: int | None = None
    min_discards: int = 0
    max_discards: int = 0


def legal(hand: Hand) -> Legal:
    """With nobody to act there are no actions."""
    if not hand.queue:
        return Legal(())
    player = hand.players[hand.queue[0]]
    if hand.phase == "bet":
        actions: tuple[ActionKind, ...]
        if must_bring_in(hand):
            actions = ("bring_in", "fold") if may_fold_to_bring_in(hand) else ("bring_in",)
            call = min(hand.rules.bring_in, player.stack)
        else:
            call = to_call(hand, player)
            actions = ("fold", "call") if call else ("fold", "check")
        if sizes := raise_range(hand, player):
            actions += ("raise",) if hand.price else ("bet",)
            return Legal(actions, call, sizes[0], sizes[1])
        return Legal(actions, call)
    if hand.phase == "discard":
        street = hand.rules.game.streets[hand.street]
        most = len(player.cards) if street.draw else street.discard
        return Legal(("discard",), min_discards=street.discard, max_discards=most)
    return Legal(("run_once", "run_twice") if hand.phase == "vote" else ("show", "muck"))
