"""Every game, as data."""

from functools import lru_cache

from engine import ranking
from engine.cards import SHORT_DECK, STANDARD, WITH_JOKERS, Cards
from engine.errors import Malformed
from engine.language import gettext as _
from engine.language import gettext_noop
from engine.ranking import Share
from engine.variants import Game, Limit, Opener, Street


def _flop(hole: int, *, early_board: int = 0, discard_before: str = "") -> tuple[Street, ...]:
    return (
        Street("preflop", down=hole, board=early_board),
        Street("flop", board=3 - early_board, discard=int(discard_before == "flop")),
        Street("turn", board=1, big_bet=True, discard=int(discard_before == "turn")),
        Street("river", board=1, big_bet=True),
    )


def _stud(bring_in: Opener, later: Opener, *, open_pair: bool = False) -> tuple[Street, ...]:
    return (
        Street("third street", down=2, up=1, opener=bring_in),
        Street("fourth street", up=1, opener=later, open_pair=open_pair),
        Street("fifth street", up=1, big_bet=True, opener=later),
        Street("sixth street", up=1, big_bet=True, opener=later),
        Street("seventh street", down=1, big_bet=True, opener=later),
    )


def _triple_draw(cards: int) -> tuple[Street, ...]:
    return (
        Street("predraw", down=cards),
        Street("first draw", draw=True),
        Street("second draw", draw=True, big_bet=True),
        Street("third draw", draw=True, big_bet=True),
    )


_SINGLE_DRAW = (Street("predraw", down=5), Street("draw", draw=True, big_bet=True))
_STUD_HIGH = _stud(Opener.LOW_CARD, Opener.HIGH_BOARD_THEN_SUIT, open_pair=True)

_HIGH = (ranking.HIGH,)
_OMAHA = (ranking.OMAHA_HIGH,)
_OMAHA_SPLIT = (ranking.OMAHA_HIGH, ranking.OMAHA_LOW)

_TWO_CARDS = gettext_noop("You get two cards.")
_FOUR_CARDS = gettext_noop("You get four cards.")
_FIVE_CARDS = gettext_noop("You get five cards.")
_BADUGI_SPLIT = gettext_noop("The best badugi splits the pot with the best five-card low.")
_BOARD = gettext_noop(
    "Five shared cards come as the flop (three), the turn and the river, with betting before and after each."
)
_ANY_FIVE = gettext_noop("The best five of your cards and the board win.")
_TWO_AND_THREE = gettext_noop("Your hand is exactly two of your cards and three of the board.")
_EIGHT_OR_BETTER = gettext_noop(
    "Half the pot goes to the best low: five different ranks, eight or lower, ace low. With no low, high takes all."
)
_EARLY_FLOP = gettext_noop("The first card of the flop is dealt before the first betting round.")
_STUD = gettext_noop(
    "You get two cards down and one up, three more up, and a last one down, with betting after each deal."
)
_LOW_BRINGS_IN = gettext_noop("The lowest upcard brings in; after that the best hand showing acts first.")
_ONE_DRAW = gettext_noop("You get five cards. Bet, swap any of them once, and bet again.")
_THREE_DRAWS = gettext_noop("You may swap any of them three times, with betting before and after each draw.")
_DEUCE_TO_SEVEN = gettext_noop("Aces are high, and straights and flushes count against you: the best low is 7-5-4-3-2.")
_ACE_TO_FIVE = gettext_noop("Aces are low, and straights and flushes are ignored: the best low is 5-4-3-2-A.")
_LOW_WINS = gettext_noop("The lowest hand wins.")
_BADUGI = gettext_noop(
    "A badugi is four cards of different ranks and suits, the lower the better; four cards beat any three."
)
_JOKERS = gettext_noop("Two jokers are wild, and five of a kind is the best hand.")


def _game(
    key: str,
    name: str,
    limit: Limit,
    streets: tuple[Street, ...],
    shares: tuple[Share, ...],
    *how_to_play: str,
    pack: Cards = STANDARD,
) -> Game:
    return Game(key, name, pack, streets, shares, limit, " ".join(how_to_play), how_to_play)


# fmt: off
_GAMES = (
    _game("holdem", gettext_noop("Hold'em"), "no-limit", _flop(2), _HIGH,
          _TWO_CARDS, _BOARD, _ANY_FIVE),
    _game("holdem-jokers", gettext_noop("Hold'em with Jokers"), "no-limit", _flop(2), (ranking.JOKERS_HIGH,),
          _TWO_CARDS, _BOARD, _ANY_FIVE, _JOKERS, pack=WITH_JOKERS),
    _game("short-deck", gettext_noop("Short Deck"), "no-limit", _flop(2), (ranking.SHORT_DECK_HIGH,),
          gettext_noop("You get two cards from a pack with no twos to fives."), _BOARD, _ANY_FIVE,
          gettext_noop("A flush beats a full house, and A-6-7-8-9 is a straight."), pack=SHORT_DECK),
    _game("pineapple", gettext_noop("Pineapple"), "no-limit", _flop(3, discard_before="flop"), _HIGH,
          gettext_noop("You get three cards and discard one before the flop."), _BOARD, _ANY_FIVE),
    _game("crazy-pineapple", gettext_noop("Crazy Pineapple"), "no-limit", _flop(3, discard_before="turn"), _HIGH,
          gettext_noop("You get three cards and discard one after the betting on the flop."), _BOARD, _ANY_FIVE),

    _game("omaha", gettext_noop("Omaha"), "pot-limit", _flop(4), _OMAHA,
          _FOUR_CARDS, _BOARD, _TWO_AND_THREE),
    _game("omaha8", gettext_noop("Omaha Hi-Lo"), "fixed-limit", _flop(4), _OMAHA_SPLIT,
          _FOUR_CARDS, _BOARD, _TWO_AND_THREE, _EIGHT_OR_BETTER),
    _game("omaha5", gettext_noop("Five-Card Omaha"), "pot-limit", _flop(5), _OMAHA,
          _FIVE_CARDS, _BOARD, _TWO_AND_THREE),
    _game("omaha5-8", gettext_noop("Five-Card Omaha Hi-Lo"), "pot-limit", _flop(5), _OMAHA_SPLIT,
          _FIVE_CARDS, _BOARD, _TWO_AND_THREE, _EIGHT_OR_BETTER),
    _game("omaha6", gettext_noop("Six-Card Omaha"), "pot-limit", _flop(6), _OMAHA,
          gettext_noop("You get six cards."), _BOARD, _TWO_AND_THREE),
    _game("courchevel", gettext_noop("Courchevel"), "pot-limit", _flop(5, early_board=1), _OMAHA,
          _FIVE_CARDS, _BOARD, _EARLY_FLOP, _TWO_AND_THREE),
    _game("courchevel8", gettext_noop("Courchevel Hi-Lo"), "pot-limit", _flop(5, early_board=1), _OMAHA_SPLIT,
          _FIVE_CARDS, _BOARD, _EARLY_FLOP, _TWO_AND_THREE, _EIGHT_OR_BETTER),

    _game("stud", gettext_noop("Seven-Card Stud"), "fixed-limit", _STUD_HIGH, _HIGH,
          _STUD, _LOW_BRINGS_IN, gettext_noop("The best five of your seven cards win.")),
    _game("stud8", gettext_noop("Stud Hi-Lo"), "fixed-limit", _stud(Opener.LOW_CARD, Opener.HIGH_BOARD),
          (ranking.HIGH, ranking.EIGHT_LOW),
          _STUD, _LOW_BRINGS_IN, _EIGHT_OR_BETTER),
    _game("razz", gettext_noop("Razz"), "fixed-limit", _stud(Opener.HIGH_CARD, Opener.LOW_BOARD),
          (ranking.ACE_TO_FIVE,),
          _STUD, gettext_noop("The highest upcard brings in; after that the lowest hand showing acts first."),
          _LOW_WINS, _ACE_TO_FIVE),
    _game("chicago", gettext_noop("Chicago"), "fixed-limit", _STUD_HIGH, (ranking.HIGH, ranking.HIGH_SPADE),
          _STUD, _LOW_BRINGS_IN,
          gettext_noop("The best hand splits the pot with the highest spade dealt face down."),
          gettext_noop("With no such spade, high takes all.")),
    _game("black-mariah", gettext_noop("Black Mariah"), "fixed-limit", _STUD_HIGH,
          (ranking.HIGH, ranking.QUEEN_OF_SPADES),
          _STUD, _LOW_BRINGS_IN,
          gettext_noop("The best hand splits the pot with the queen of spades dealt face down."),
          gettext_noop("Without her, high takes all.")),

    _game("draw", gettext_noop("Five-Card Draw"), "no-limit", _SINGLE_DRAW, _HIGH,
          _ONE_DRAW, gettext_noop("The best hand wins.")),
    _game("draw-deuces", gettext_noop("Draw, Deuces Wild"), "no-limit", _SINGLE_DRAW, (ranking.DEUCES_WILD_HIGH,),
          _ONE_DRAW, gettext_noop("The four deuces are wild, and five of a kind is the best hand.")),
    _game("draw-jokers", gettext_noop("Draw with Jokers"), "no-limit", _SINGLE_DRAW, (ranking.JOKERS_HIGH,),
          _ONE_DRAW, _JOKERS, pack=WITH_JOKERS),
    _game("27-single", gettext_noop("2-7 Single Draw"), "no-limit", _SINGLE_DRAW, (ranking.DEUCE_TO_SEVEN,),
          _ONE_DRAW, _LOW_WINS, _DEUCE_TO_SEVEN),
    _game("27-triple", gettext_noop("2-7 Triple Draw"), "fixed-limit", _triple_draw(5), (ranking.DEUCE_TO_SEVEN,),
          _FIVE_CARDS, _THREE_DRAWS, _LOW_WINS, _DEUCE_TO_SEVEN),
    _game("a5-single", gettext_noop("A-5 Single Draw"), "fixed-limit", _SINGLE_DRAW, (ranking.ACE_TO_FIVE,),
          _ONE_DRAW, _LOW_WINS, _ACE_TO_FIVE),
    _game("a5-triple", gettext_noop("A-5 Triple Draw"), "fixed-limit", _triple_draw(5), (ranking.ACE_TO_FIVE,),
          _FIVE_CARDS, _THREE_DRAWS, _LOW_WINS, _ACE_TO_FIVE),

    _game("badugi", gettext_noop("Badugi"), "fixed-limit", _triple_draw(4), (ranking.BADUGI,),
          _FOUR_CARDS, _THREE_DRAWS, _BADUGI, gettext_noop("The best is 4-3-2-A.")),
    _game("badacey", gettext_noop("Badacey"), "fixed-limit", _triple_draw(5), (ranking.BADUGI, ranking.ACE_TO_FIVE),
          _FIVE_CARDS, _THREE_DRAWS, _BADUGI_SPLIT,
          _BADUGI, _ACE_TO_FIVE),
    _game("badeucy", gettext_noop("Badeucy"), "fixed-limit", _triple_draw(5),
          (ranking.ACE_HIGH_BADUGI, ranking.DEUCE_TO_SEVEN),
          _FIVE_CARDS, _THREE_DRAWS, _BADUGI_SPLIT,
          _BADUGI, _DEUCE_TO_SEVEN),
)
# fmt: on

GAMES: dict[str, Game] = {game.key: game for game in _GAMES}

# Named rotations. A game is followed by its limit where that is not its usual one.
MIXES: dict[str, tuple[str, ...]] = {
    "horse": ("holdem:fixed-limit", "omaha8", "razz", "stud", "stud8"),
    "8-game": ("27-triple", "holdem:fixed-limit", "omaha8", "razz", "stud", "stud8", "holdem", "omaha"),
}

LIMIT_NAMES: dict[Limit, str] = {
    "no-limit": gettext_noop("No-Limit"),
    "pot-limit": gettext_noop("Pot-Limit"),
    "fixed-limit": gettext_noop("Fixed-Limit"),
}


def find_game(key: str) -> Game:
    game = GAMES.get(str(key).strip().lower())
    if game is None:
        message = _("There is no game called %(name)s. The games are: %(games)s.")
        raise Malformed("unknown_game", message % {"name": repr(key)[:60], "games": ", ".join(GAMES)})
    return game


@lru_cache(maxsize=256)
def find_game_and_limit(spec: str) -> tuple[Game, Limit]:
    """Read `omaha` or `omaha:no-limit`."""
    key, colon, wanted = spec.partition(":")
    game = find_game(key)
    if not colon:
        return game, game.limit
    for limit in LIMIT_NAMES:
        if limit == wanted.strip().lower():
            return game, limit
    message = _("There is no limit called %(name)s. The limits are: %(limits)s.")
    raise Malformed("unknown_limit", message % {"name": repr(wanted)[:60], "limits": ", ".join(LIMIT_NAMES)})


def full_name(game: Game, limit: Limit) -> str:
    return f"{LIMIT_NAMES[limit]} {game.name}"
