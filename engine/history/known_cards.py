"""The cards on each street, as far as a viewer knows them once the hand is over. The replayer's equity uses them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.cards import UNKNOWN, Cards
from engine.history.frames import DEALING, Step, street_name
from engine.history.played import seat_of


class Street(NamedTuple):
    name: str
    step: int  # The step that deals the street.
    hands: dict[int, Cards]  # By seat. Empty if there is nothing to compare.
    board: Cards
    dead: Cards


def streets_of(steps: list[Step]) -> list[Street]:
    """Each street lists the cards that are kept for the next deal, without those about to be discarded.

    A known hand is listed if it was dealt that street. A hidden hand is listed only if it stayed to the street's end.
    """
    firsts = [number for number, step in enumerate(steps) if step.has(DEALING)]
    return [_street(steps, first, following - 1) for first, following in pairwise([*firsts, len(steps)])]


def _street(steps: list[Step], first: int, last: int) -> Street:
    dealt, hand = steps[first].hand, steps[last].hand
    held = {player.seat: _held(steps, last, index) for index, player in enumerate(hand.players)}
    dealt_in = [dealt.players[index].seat for index in dealt.live()]
    known = [seat for seat in dealt_in if held[seat] and UNKNOWN not in held[seat]]
    seats = {*known, *(hand.players[index].seat for index in hand.live())}
    if len(seats) == 1:
        seats.add([seat_of(step.events[0]) for step in steps if step.has({"fold", "muck"})][-1])
    hands = {seat: held[seat] for seat in dealt_in if seat in seats}

    in_play = {*hand.board, *(card for cards in hands.values() for card in cards), UNKNOWN}
    seen = (*hand.first_board, *_discards(steps[: last + 1]), *(card for cards in held.values() for card in cards))
    dead = tuple(card for card in dict.fromkeys(seen) if card not in in_play)
    return Street(street_name(dealt), first, hands if known else {}, hand.board, dead)


def _held(steps: list[Step], step: int, index: int) -> Cards:
    """A hand that is shown later also tells what its player held earlier, unless they have drawn since."""
    then, final = steps[step].hand.players[index], steps[-1].hand.players[index]
    if UNKNOWN in final.cards or any(final.drew[len(then.drew) :]):
        return then.cards
    return final.cards[: len(then.cards)]


def _discards(steps: list[Step]) -> Iterator[str]:
    """The cards that the viewer has discarded since the last reshuffle."""
    for step in reversed(steps):
        if step.has({"reshuffle"}):
            return
        yield from (card for event in step.events if event["type"] == "discarded" for card in event["cards"])
