"""When a cash game does not add up: finding the likely slip, and sharing out a difference that cannot be found.

A difference is the sum of the nets, so it is positive if more was cashed out than was bought.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.tournament.payouts import apportion
from tables.clubs.amounts import money, signed
from tables.models import ResultLine

MOST_HINTS = 6
MOST_MISSED_BUY_INS = 3


class Amounts(NamedTuple):
    """What was written down for one player."""

    name: str
    buy_ins: Sequence[int]
    cash_outs: Sequence[int]


def describe(difference: int) -> str:
    if difference > 0:
        return _("%(amount)s more was cashed out than was bought.") % {"amount": money(difference)}
    return _("%(amount)s less was cashed out than was bought.") % {"amount": money(difference)}


def hints(players: Sequence[Amounts], difference: int) -> list[str]:
    """Returns the single slips that would explain the whole difference."""
    if not difference:
        return []
    found = list(_buy_in_hints(players, difference))
    for name, _buy_ins, cash_outs in players:
        for cents in cash_outs:
            if cents == difference:
                message = _("That is exactly %(name)s's cash-out. Were those chips counted twice?")
                found.append(message % {"name": name})
            found += _typing_slips(name, cents, cents - difference)
    for name, buy_ins, _cash_outs in players:
        # An amount that several players paid is the usual buy-in, and so is no slip of the finger.
        for cents in buy_ins:
            if sum(other.buy_ins.count(cents) for other in players) == 1:
                found += _typing_slips(name, cents, cents + difference)
    return list(islice(dict.fromkeys(found), MOST_HINTS))


def hints_for_nets(nets: Sequence[tuple[str, int]]) -> list[str]:
    difference, found = sum(net for _name, net in nets), []
    for name, net in nets if difference else ():
        if 2 * net == difference:
            message = _("Should %(name)s's %(typed)s be %(meant)s? The sign may be wrong.")
            found.append(message % {"name": name, "typed": signed(net), "meant": signed(-net)})
        elif net * (net - difference) > 0:
            found += _typing_slips(name, abs(net), abs(net - difference))
    return found[:MOST_HINTS]


def shared_out(lines: Sequence[ResultLine]) -> list[ResultLine]:
    """Spreads the difference in proportion to the cash-outs, or to the size of the nets if only those are known."""
    difference = sum(line.net for line in lines)
    weights = [abs(line.net + (line.bought_in or 0)) for line in lines]
    shares = apportion(abs(difference), weights if any(weights) else [line.bought_in or 1 for line in lines])
    sign = 1 if difference > 0 else -1
    return [line._replace(net=line.net - sign * share) for line, share in zip(lines, shares, strict=True)]


def taken_by(lines: Sequence[ResultLine], member: int) -> list[ResultLine]:
    difference = sum(line.net for line in lines)
    return [line._replace(net=line.net - difference) if line.member == member else line for line in lines]


def _buy_in_hints(players: Sequence[Amounts], difference: int) -> Iterator[str]:
    paid = [cents for player in players for cents in player.buy_ins if cents]
    if abs(difference) in paid:
        if difference > 0:
            yield _("That is exactly one buy-in. Did someone buy in without it being recorded?")
        elif twice := [player.name for player in players if player.buy_ins.count(-difference) > 1]:
            message = _("That is exactly one buy-in. Was one recorded twice, for one of these: %(names)s?")
            yield message % {"names": ", ".join(twice)}
        else:
            yield _("That is exactly one buy-in. Was one recorded that was never made?")
    elif paid:
        usual = max(set(paid), key=paid.count)
        count, rest = divmod(abs(difference), usual)
        if not rest and count <= MOST_MISSED_BUY_INS:
            message = ngettext(
                "That is exactly %(count)d buy-in of %(amount)s. Ask everyone how often they bought in.",
                "That is exactly %(count)d buy-ins of %(amount)s. Ask everyone how often they bought in.",
                count,
            )
            yield message % {"count": count, "amount": money(usual)}


def _typing_slips(name: str, typed: int, meant: int) -> list[str]:
    if min(typed, meant) <= 0:
        return []
    if any(max(typed, meant) == min(typed, meant) * shift for shift in (10, 100, 1000)):
        message = _("Should %(name)s's %(typed)s be %(meant)s? The decimal point may have slipped.")
    elif _has_two_digits_swapped(typed, meant):
        message = _("Should %(name)s's %(typed)s be %(meant)s? Two digits may be swapped.")
    else:
        return []
    return [message % {"name": name, "typed": money(typed), "meant": money(meant)}]


def _has_two_digits_swapped(typed: int, meant: int) -> bool:
    width = len(str(max(typed, meant)))
    unlike = [(a, b) for a, b in zip(f"{typed:0{width}}", f"{meant:0{width}}", strict=True) if a != b]
    return len(unlike) == 2 and unlike[0] == unlike[1][::-1]
