"""Who is paid, and how much."""

from collections.abc import Iterator, Sequence

from engine.cards import UNKNOWN, Cards, rank_of
from engine.errors import Illegal
from engine.events import AwardView, Event
from engine.hand.opener import by_rank_and_suit
from engine.hand.pots import pots
from engine.hand.showdown import is_tabled, strength, turn_up
from engine.hand.state import Award, Hand, Pot
from engine.language import gettext as _
from engine.ranking import Share
from engine.records import replace
from engine.wording import hand_description

_BASIS_POINTS = 10_000


def settle(hand: Hand, events: list[Event]) -> Hand:
    all_pots = pots(hand)
    rake = _rake(hand)
    awards: list[Award] = []
    for number, pot in enumerate(_raked(all_pots, rake) if rake else all_pots):
        awards += _award_pot(hand, number, pot)

    won = [0] * len(hand.players)
    for award in awards:
        won[award.player] += award.amount
        events.append({"type": "award", "audience": None, **award_view(hand, award)})
    if rake:
        events.append({"type": "rake", "audience": None, "amount": rake})
    players = list(hand.players)
    for index, player in enumerate(players):
        if player.paid or won[index]:
            paid_out = player.draft()
            paid_out.stack, paid_out.paid = player.stack + won[index], 0
            players[index] = paid_out.freeze()
    after = hand.draft()
    after.players, after.dead_money, after.rake = tuple(players), 0, rake
    after.settled, after.awards = tuple(all_pots), tuple(awards)
    after.phase, after.queue = "over", ()
    hand = after.freeze()
    return _pay_bounty(hand, events) if hand.rules.seven_deuce_bounty else hand


def award_view(hand: Hand, award: Award) -> AwardView:
    return {
        "seat": hand.players[award.player].seat,
        "amount": award.amount,
        "pot": award.pot,
        "run": award.run,
        "share": award.share,
        "description": hand_description(hand.rules.game, award.share, award.cards),
        "cards": award.cards,
    }


def _part(amount: int, ways: int, place: int) -> int:
    """One part of an amount that is split evenly. The odd chips go one each to the first places."""
    return amount // ways + (place < amount % ways)


def _rake(hand: Hand) -> int:
    rake = hand.rules.rake
    if not rake.basis_points or (rake.no_flop_no_drop and not hand.street):
        return 0
    amount = hand.pot_total * rake.basis_points // _BASIS_POINTS
    return amount if rake.cap is None else min(amount, rake.cap)


def _raked(all_pots: list[Pot], rake: int) -> Iterator[Pot]:
    """Takes the rake from each pot in proportion. Rounding the running total keeps the sum exact."""
    total = sum(pot.amount for pot in all_pots)
    so_far = taken = 0
    for pot in all_pots:
        so_far += pot.amount
        due = rake * so_far // total - taken
        taken += due
        yield Pot(pot.amount - due, pot.contenders)


def _award_pot(hand: Hand, number: int, pot: Pot) -> list[Award]:
    contenders: Sequence[int] = pot.contenders
    if hand.mucked:
        # If all of a pot's contenders mucked, it already belonged to the last of them.
        contenders = [index for index in pot.contenders if index not in hand.mucked]
        contenders = contenders or [index for index in hand.mucked if index in pot.contenders][-1:]
    if len(contenders) == 1:
        player = hand.players[contenders[0]]
        if hand.phase != "show" or not is_tabled(player) or hand.first_board or UNKNOWN in hand.board:
            return [Award(contenders[0], pot.amount, number)]
    if UNKNOWN in hand.board:
        raise Illegal("unknown_board", _("Hands cannot be compared on a board with an unknown card."))
    awards, boards, shares = [], hand.boards, hand.rules.game.shares
    for run, board in enumerate(boards):
        for_run = _part(pot.amount, len(boards), run)
        contests = [(share, winners) for share in shares if (winners := _winners(hand, contenders, share, board))]
        for contest, (share, winners) in enumerate(contests):
            for_share = _part(for_run, len(contests), contest)
            for place, index in enumerate(winners):
                best = share.best(hand.players[index].cards, board, hand.players[index].up)
                assert best is not None
                awards.append(Award(index, _part(for_share, len(winners), place), number, run, share.name, best.cards))
    return awards


def _winners(hand: Hand, contenders: Sequence[int], share: Share, board: Cards) -> list[int]:
    """The winners of one share, in the order in which they get odd chips."""
    winners: list[int] = []
    best: tuple[int, ...] = ()
    for index in contenders:
        own = strength(hand, hand.players[index], share, board)
        if own > best:
            winners, best = [], own
        if own == best and own[0]:
            winners.append(index)
    if not hand.rules.game.has_blinds:
        winners.sort(key=lambda index: max(map(by_rank_and_suit, hand.players[index].cards)), reverse=True)
    return winners


def _pay_bounty(hand: Hand, events: list[Event]) -> Hand:
    """Everyone dealt in pays whoever takes the whole main pot with seven-deuce, which is turned up as proof."""
    winner, *others = {award.player for award in hand.awards if award.pot == 0} or {-1}
    cards = hand.players[winner].cards
    if others or winner < 0 or UNKNOWN in cards or sorted(map(rank_of, cards)) != [2, 7]:
        return hand
    hand = turn_up(hand, winner, None, events)
    players = list(hand.players)
    for index, payer in enumerate(hand.players):
        amount = min(hand.rules.seven_deuce_bounty, payer.stack)
        if index != winner and amount:
            players[index] = replace(payer, stack=payer.stack - amount)
            players[winner] = replace(players[winner], stack=players[winner].stack + amount)
            events.append(
                {
                    "type": "bounty",
                    "audience": None,
                    "seat": players[winner].seat,
                    "payer": payer.seat,
                    "amount": amount,
                }
            )
    return replace(hand, players=tuple(players))
