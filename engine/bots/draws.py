"""Which cards to keep in a draw."""

from collections import Counter
from itertools import combinations

from engine.cards import ACE, JACK, KING, Cards, rank_of, suit_of
from engine.ranking import Share
from engine.ranking.badugi import Badugi
from engine.ranking.high import High
from engine.ranking.low import AceToFive
from engine.ranking.names import Category
from engine.ranking.scores import HAND_SIZE, low_rank_of
from engine.variants import Game

_MADE = {Category.STRAIGHT, Category.FLUSH, Category.FULL_HOUSE, Category.STRAIGHT_FLUSH, Category.FIVE_OF_A_KIND}


def keep(game: Game, cards: Cards, draws: int, *, against_pat: bool = False) -> Cards:
    """`draws` includes this draw. Against an opponent who stood pat, it takes a better hand to stand pat too."""
    ranking = game.shares[-1].ranking
    if isinstance(ranking, High):
        return _for_high(ranking, cards)
    if isinstance(ranking, Badugi):
        return _for_badugi(ranking, cards, draws, against_pat)
    return _for_low(game, cards, draws, against_pat)


def _for_high(ranking: High, cards: Cards) -> Cards:
    if ranking.read(ranking.score(cards))[0] in _MADE:
        return cards
    wild = tuple(card for card in cards if card in ranking.wild)
    natural = sorted((card for card in cards if card not in wild), key=rank_of, reverse=True)
    counts = Counter(map(rank_of, natural))
    sets = tuple(card for card in natural if counts[rank_of(card)] > 1)
    if sets or len(wild) > 1:
        return wild + sets
    for some in combinations(natural, HAND_SIZE - 1 - len(wild)):
        is_open_ended = rank_of(some[0]) - rank_of(some[-1]) == len(some) - 1 and rank_of(some[0]) < ACE
        if len(set(map(suit_of, some))) == 1 or (is_open_ended and not wild):
            return wild + some
    return wild + tuple(card for card in natural[: 2 - len(wild)] if rank_of(card) >= (KING if wild else JACK))


def _for_badugi(ranking: Badugi, cards: Cards, draws: int, against_pat: bool) -> Cards:
    best = ranking.best(cards).cards
    stands_on = (KING if draws < 3 else JACK + 1) - 2 * against_pat
    if len(best) == len(cards) and ranking.rank_of(best[0]) <= stands_on:
        return cards
    low = [card for card in cards if ranking.rank_of(card) <= (8 if draws > 1 else 10)]
    return ranking.best(low).cards if low else ()


def _for_low(game: Game, cards: Cards, draws: int, against_pat: bool) -> Cards:
    low = game.shares[-1]
    ace_is_low = isinstance(low.ranking, AceToFive)
    height = low_rank_of if ace_is_low else rank_of
    # With one draw in all, rougher hands win. With the ace low, every hand is a step smoother.
    is_single_draw = sum(street.draw for street in game.streets) == 1
    draws_to = (9 if is_single_draw else 8) - ace_is_low
    stands_on = draws_to + (max(2 - 2 * against_pat, is_single_draw) if draws == 1 else 0)
    distinct = _one_of_each_rank(game.shares[0], cards)
    distinct.sort(key=height)
    is_made = len(distinct) == HAND_SIZE and low.ranking.best(cards).category == Category.HIGH_CARD
    if is_made and height(distinct[-1]) <= stands_on:
        return cards
    kept = [card for card in distinct if height(card) <= draws_to][: HAND_SIZE - 1]
    if len(kept) == HAND_SIZE - 2 and draws == 1:
        kept = [card for card in distinct if height(card) <= draws_to + 1][: HAND_SIZE - 1]
    return tuple(kept)


def _one_of_each_rank(share: Share, cards: Cards) -> list[str]:
    """Where half the pot goes to a badugi, the card kept from a pair is the one that plays in the badugi."""
    preferred = share.ranking.best(cards).cards if isinstance(share.ranking, Badugi) else ()
    return list({rank_of(card): card for card in cards + preferred}.values())
