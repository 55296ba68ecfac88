"""Ranking for library users: cards in any spelling, checked against the game."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any

from engine.cards import JOKERS, UNKNOWN, Cards, parse_cards
from engine.catalog import find_game
from engine.errors import Malformed
from engine.ranking import RankedHand
from engine.ranking.high import CARDS_SHIFT, FLUSH_BITS, JOKERS_WILD, RANKS_MASK, RANKS_SHIFT, STANDARD_HIGH, SUIT_BIAS
from engine.ranking.scores import Ranking
from engine.variants import Game

CardsLike = str | Iterable[str]
BestHands = dict[str, RankedHand | None]

_WEIGHT = STANDARD_HIGH.weights
_FIRST = {card: SUIT_BIAS + weight for card, weight in _WEIGHT.items()}
_BY_RANKS = STANDARD_HIGH.by_ranks


@dataclass(frozen=True)
class Showdown:
    """Players go by their keys if the hands came as a mapping, and otherwise by their places in the list."""

    winners: dict[str, tuple[Any, ...]]
    """The winners of each share of the pot, such as `high` and `low`. A share is empty if nobody qualifies."""
    portions: dict[Any, Fraction]
    """How much of the pot each winner takes."""
    hands: dict[Any, BestHands]
    """What each player still in holds. Empty if all but one folded."""


def rank(cards: CardsLike) -> RankedHand:
    """The best high hand among five to seven cards. Jokers are wild."""
    read = _five_to_seven(cards)
    return _high(read).best(read)


def score(cards: str | Sequence[str]) -> int:
    """Equals `rank(cards).score`, but is far quicker. It is quickest for a list or tuple of seven canonical cards."""
    try:
        if len(cards) == 7:
            a, b, c, d, e, f, g = cards  # type: ignore[str-unpack]
            total = _FIRST[a] + _WEIGHT[b] + _WEIGHT[c] + _WEIGHT[d] + _WEIGHT[e] + _WEIGHT[f] + _WEIGHT[g]
            # A repeated card carries into the next card's bit, which leaves fewer than seven set.
            if (total >> CARDS_SHIFT).bit_count() == 7:
                if total & FLUSH_BITS:
                    return STANDARD_HIGH.score(cards)
                return _BY_RANKS[total >> RANKS_SHIFT & RANKS_MASK]
    except (KeyError, TypeError):
        pass  # Another spelling, a joker, bad input, or ranks that are not in the table yet.
    read = _five_to_seven(cards)
    return _high(read).score(read)


def best_hand(game: str, hole: CardsLike, board: CardsLike = "") -> BestHands:
    """A player's best hand for each share of the pot, or None where it does not qualify. It may be unfinished."""
    rules = find_game(game)
    held, common = parse_cards(hole), parse_cards(board)
    if not held:
        raise Malformed("wrong_card_count", "A hand needs at least one card.")
    check_deal(rules, [held], common)
    return _best_hands(rules, held, common)


def showdown(
    game: str,
    hands: Mapping[Any, CardsLike] | Sequence[CardsLike],
    board: CardsLike = "",
    folded: Iterable[Hashable] = (),
) -> Showdown:
    """Who wins a pot. Folded hands may be unfinished or unknown; the others must be whole if there is a contest."""
    rules = find_game(game)
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise Malformed("wrong_hand_count", "Hands come as a list, or as a mapping from each player to their cards.")
    given = hands.items() if isinstance(hands, Mapping) else enumerate(hands)
    held = {player: parse_cards(cards, unknown=True) for player, cards in given}
    common = parse_cards(board)
    check_deal(rules, list(held.values()), common)
    live = _still_in(held, folded)
    if len(live) == 1:
        return Showdown({share.name: tuple(live) for share in rules.shares}, dict.fromkeys(live, Fraction(1)), {})
    _check_finished(rules, live, common)
    best = {player: _best_hands(rules, cards, common) for player, cards in live.items()}
    winners = {share.name: _winners({player: best[player][share.name] for player in live}) for share in rules.shares}
    awarded = [players for players in winners.values() if players]
    portions: dict[Any, Fraction] = {}
    for players in awarded:
        for player in players:
            portions[player] = portions.get(player, 0) + Fraction(1, len(awarded) * len(players))
    return Showdown(winners, portions, best)


def check_deal(game: Game, hands: Sequence[Cards], board: Cards, dead: Cards = ()) -> None:
    """Refuse cards that could not be on one table of this game together."""
    for card in parse_cards(chain(*hands, board, dead), unknown=True):
        if card != UNKNOWN and card not in game.pack:
            raise Malformed("unknown_card", f"{card} is not in the pack of {game.name}.", card=card)
    # Stud has no board, except that one common card replaces everyone's last card when the pack runs short.
    most_common = game.board_size if game.has_blinds else 1
    if len(board) > most_common:
        allowed = f"at most {most_common}" if most_common else "no"
        raise Malformed("wrong_card_count", f"{game.name} has {allowed} board cards; this board has {len(board)}.")
    most_held = game.cards_dealt - (0 if game.has_blinds else len(board))
    for hand in hands:
        if len(hand) > most_held:
            message = f"A hand of {game.name} has at most {most_held} cards; {' '.join(hand[:12])} has {len(hand)}."
            raise Malformed("wrong_card_count", message)


def faces_up(game: Game) -> list[bool]:
    """For each of a player's cards in the order dealt, whether it is face up."""
    return [face for street in game.streets for face in [False] * street.down + [True] * street.up]


def _high(cards: Cards) -> Ranking:
    return JOKERS_WILD if any(joker in cards for joker in JOKERS) else STANDARD_HIGH


def _five_to_seven(cards: CardsLike) -> Cards:
    read = parse_cards(cards)
    if not 5 <= len(read) <= 7:
        raise Malformed("wrong_card_count", f"Ranking takes five to seven cards, not {len(read)}.")
    return read


def _best_hands(game: Game, hole: Cards, board: Cards) -> BestHands:
    if len(hole) > game.cards_held and len(board) == game.board_size:
        raise Malformed("wrong_card_count", f"By the river a hand of {game.name} has {game.cards_held} cards.")
    up = [card for card, face_up in zip(hole, faces_up(game), strict=False) if face_up]
    return {share.name: share.best(hole, board, up) for share in game.shares}


def _still_in(hands: dict[Any, Cards], folded: Iterable[Hashable]) -> dict[Any, Cards]:
    out = [folded] if isinstance(folded, str | int) else list(folded)
    for player in out:
        if player not in hands:
            raise Malformed("unknown_player", f"{player!r} is listed as folded but has no hand.")
    live = {player: cards for player, cards in hands.items() if player not in out}
    if not live:
        raise Malformed("wrong_hand_count", "A showdown needs at least one hand that has not folded.")
    return live


def _check_finished(game: Game, hands: dict[Any, Cards], board: Cards) -> None:
    if len(board) < game.board_size:
        raise Malformed("wrong_card_count", f"A showdown needs all {game.board_size} board cards, not {len(board)}.")
    size = game.cards_held - (len(board) - game.board_size)
    for player, cards in hands.items():
        if len(cards) != size or UNKNOWN in cards:
            raise Malformed("wrong_card_count", f"Hand {player!r} must show {size} cards at a showdown of {game.name}.")


def _winners(hands: dict[Any, RankedHand | None]) -> tuple[Any, ...]:
    best = max(filter(None, hands.values()), default=None)
    return tuple(player for player, hand in hands.items() if hand and hand == best)
