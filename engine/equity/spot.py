"""A question about equity, read and checked."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

from engine.cards import UNKNOWN, Cards, parse_cards
from engine.equity.ranges import Range, has_range_terms, lists_hands, parse_range
from engine.errors import Malformed
from engine.evaluate import CardsLike, check_deal
from engine.language import gettext as _
from engine.language import gettext_noop
from engine.variants import Game

MAX_HANDS = 23
"""The most hold'em hands that one pack can deal."""

ONE_DRAW = gettext_noop(
    "Each hand keeps the cards given and draws the rest once; a whole hand stands pat. Later draws are not played."
)
BEST_DISCARD = gettext_noop("A hand of three cards keeps the two that turn out best, which flatters it.")
COMMON_CARD = gettext_noop("The pack cannot serve everyone, so the last card is a common one.")

_RANDOM = ("random", "any", "*", "?", "xx")


@dataclass(frozen=True)
class Spot:
    """The hands and the board have their full lengths, with `??` for each card still to come."""

    game: Game
    hands: tuple[Cards, ...]
    board: Cards
    deck: Cards
    """The cards that nobody has seen."""
    ranges: dict[int, Range]
    """Keyed by index in `hands`, which has `?? ??` there. A range holds only cards that are in `deck`."""
    assumption: str | None


def read_spot(game: Game, hands: Iterable[CardsLike], board: CardsLike, dead: CardsLike) -> Spot:
    given = [] if isinstance(hands, str) or not isinstance(hands, Iterable) else list(islice(hands, MAX_HANDS + 1))
    if not 2 <= len(given) <= MAX_HANDS:
        # Translators: "random" is typed as it is, in every language.
        message = _("Equity takes a list of 2 to %(most)s hands. Write random for one that is not known.")
        raise Malformed("wrong_hand_count", message % {"most": MAX_HANDS})
    texts = {place: hand for place, hand in enumerate(given) if isinstance(hand, str) and _is_range(game, hand)}
    held = [(UNKNOWN, UNKNOWN) if place in texts else _read_hand(hand) for place, hand in enumerate(given)]
    common, out = parse_cards(board, unknown=True), parse_cards(dead)
    check_deal(game, held, common, out)
    seen = {*chain(*held), *common, *out}
    deck = tuple(card for card in game.pack if card not in seen)
    ranges = {place: _read_range(text, deck) for place, text in texts.items()}

    whole, whole_board = _fill(game, held, common)
    assumption = ONE_DRAW if game.has_draws else BEST_DISCARD if max(map(len, whole)) > game.cards_held else None
    if _to_come(whole, whole_board) > len(deck) and not game.has_blinds and max(map(len, held)) < game.cards_held:
        whole, whole_board = _fill(game, held, common or (UNKNOWN,))
        assumption = COMMON_CARD
    if (needed := _to_come(whole, whole_board)) > len(deck):
        message = _("These %(hands)s hands of %(game)s need %(needed)s more cards, and only %(left)s are left.")
        facts = {"hands": len(held), "game": _(game.name), "needed": needed, "left": len(deck)}
        raise Malformed("not_enough_cards", message % facts)
    return Spot(game, whole, whole_board, deck, ranges, assumption)


def _is_range(game: Game, text: str) -> bool:
    if game.cards_held == 2:
        return has_range_terms(text) or lists_hands(text)
    if has_range_terms(text):
        message = _("Ranges are for hold'em. In %(game)s, give cards with their suits, as in AsKd.")
        raise Malformed("bad_range", message % {"game": _(game.name)})
    return False


def _read_hand(hand: CardsLike) -> Cards:
    if isinstance(hand, str) and hand.strip().lower() in _RANDOM:
        return ()
    return parse_cards(hand, unknown=True)


def _read_range(text: str, deck: Cards) -> Range:
    unseen = set(deck)
    hands = {hand: weight for hand, weight in parse_range(text).items() if unseen.issuperset(hand)}
    if not hands:
        message = _("No hand of the range %(range)s can be dealt from the cards left.")
        raise Malformed("impossible_range", message % {"range": repr(text[:40])})
    return hands


def _fill(game: Game, hands: list[Cards], board: Cards) -> tuple[tuple[Cards, ...], Cards]:
    board = _pad(board, game.board_size)
    size = game.cards_held - (len(board) - game.board_size)
    # Before pineapple's discard, a random hand has three cards like the rest.
    random_size = max(size, *map(len, hands))
    return tuple(_pad(hand, size if hand else random_size) for hand in hands), board


def _pad(cards: Cards, size: int) -> Cards:
    return cards + (UNKNOWN,) * (size - len(cards))


def _to_come(hands: tuple[Cards, ...], board: Cards) -> int:
    return sum(cards.count(UNKNOWN) for cards in (*hands, board))
