"""Reading the Poker Hand History format into an opening and the actions that follow it."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any, cast, get_args

from engine.amounts import decimals_in, read_amount, to_chips
from engine.cards import Cards, parse_cards
from engine.catalog import GAMES, find_game_and_limit
from engine.errors import Malformed
from engine.hand import Action, Opening, Player, Post, PostKind, Rake, Rules
from engine.history.phh_posts import ForcedBets
from engine.variants import Game, Limit

MAX_DECIMALS = 8
MAX_AMOUNT = 10**18
# A stack of `inf` is played as this many chips, which is more than any record can bet.
UNKNOWN_STACK = 10**40

Fields = dict[str, Any]

LIMIT_CODES: dict[str, Limit] = {"N": "no-limit", "P": "pot-limit", "F": "fixed-limit"}
GAME_CODES = {
    "T": "holdem",
    "S": "short-deck",
    "O": "omaha",
    "O/8": "omaha8",
    "7S": "stud",
    "7S/8": "stud8",
    "R": "razz",
    "2L1D": "27-single",
    "2L3D": "27-triple",
    "B": "badugi",
}
_CHIPS_IN_ONE: list[int] = [10**decimals for decimals in range(MAX_DECIMALS + 1)]
_INDEXES = {f"p{index + 1}": index for index in range(99)}
_LISTS = ("antes", "blinds_or_straddles", "starting_stacks")
_SIZES = ("min_bet", "small_bet", "big_bet", "bring_in")
# Our extension to PHH: its field, its entries that are amounts, and the types of its other entries.
HOUSE_RULES = "_house_rules"
_HOUSE_AMOUNTS = ("small_blind", "rake", "seven_deuce_bounty")
HOUSE_SWITCHES = ("bomb_pot", "hole_card_tiebreak", "big_bet_on_open_pair", "raise_by_big_blind")
_HOUSE_TYPES = {"decimals": int, "posts": list, **dict.fromkeys(HOUSE_SWITCHES, bool)}


@dataclass(frozen=True)
class Record:
    opening: Opening
    actions: tuple[str, ...]
    names: tuple[str, ...]
    decimals: int


def read_record(fields: Fields) -> Record:
    game, limit = _variant(fields)
    actions = _required(fields, "actions")
    if not isinstance(actions, list) or not {*map(type, actions)} <= {str}:
        raise Malformed("bad_field", "actions must be a list of strings.", field="actions")
    house = _house_rules(fields)
    decimals = house["decimals"] if "decimals" in house else _decimals(fields, house, actions)
    amounts = {name: _chips(house[name], HOUSE_RULES, decimals) for name in _HOUSE_AMOUNTS if name in house}
    if min(amounts.values(), default=0) < 0:
        raise Malformed("bad_field", f"Amounts in {HOUSE_RULES} cannot be negative.", field=HOUSE_RULES)

    def size(name: str) -> int:
        if (chips := _chips(_required(fields, name), name, decimals)) <= 0:
            raise Malformed("bad_field", f"{name} must be above zero.", field=name)
        return chips

    stacks = _amounts(fields, "starting_stacks", decimals)
    if not stacks or min(stacks) <= 0:
        raise Malformed("bad_field", "Every player needs a starting stack above zero.", field="starting_stacks")
    min_bet = size("small_bet" if limit == "fixed-limit" else "min_bet")
    if "posts" in house:
        posts = tuple(_house_post(entry, len(stacks), decimals) for entry in house["posts"])
    else:
        posts = _standard_posts(fields, game, len(stacks), min_bet, decimals)
    blinds = {kind: amount for kind, _, amount in posts}
    rules = Rules(
        game,
        limit,
        min_bet,
        big_bet=size("big_bet") if limit == "fixed-limit" else min_bet,
        # A record does not give the size of a dead small blind. Half the big one is the usual.
        small_blind=amounts.get("small_blind", blinds.get("small_blind", blinds.get("big_blind", 0) // 2)),
        bring_in=0 if game.has_blinds else size("bring_in"),
        # A record gives the rake as an amount. A rake of 100%, capped at that amount, takes exactly that.
        rake=Rake(10_000, amounts["rake"], no_flop_no_drop=False) if "rake" in amounts else Rake(),
        seven_deuce_bounty=amounts.get("seven_deuce_bounty", 0),
        **{name: house.get(name, False) for name in HOUSE_SWITCHES},
    )
    players = tuple([Player(f"p{index + 1}", index, stack) for index, stack in enumerate(stacks)])
    names = fields.get("players")
    if not isinstance(names, list) or len(names) != len(players):
        names = [player.id for player in players]
    return Record(Opening(rules, players, posts, None), tuple(actions), tuple(map(str, names)), decimals)


@lru_cache(maxsize=4096)  # A file's hands share most of their actions.
def read_action(text: str, decimals: int) -> Action | None:
    """Returns None for a line that is only a comment."""
    match _words(text):
        case []:
            return None
        case ["d", "dh", player, *cards] if cards:
            return Action("deal", _index(player), None, _cards(*cards))
        case ["d", "db", *cards] if cards:
            return Action("deal", None, None, _cards(*cards))
        case ["d", "rt"]:
            return Action("run_twice")
        case [player, "pb"]:
            return Action("bring_in", _index(player))
        case [player, "f"]:
            return Action("fold", _index(player))
        case [player, "cc"]:
            return Action("call", _index(player))
        case [player, "cbr", amount]:
            return Action("raise", _index(player), _chips(_number(amount), "actions", decimals))
        case [player, "sd", *cards]:
            return Action("discard", _index(player), cards=_cards(*cards))
        case [player, "sm"]:
            return Action("muck", _index(player))
        case [player, "sm", "-"]:
            return Action("show", _index(player))
        case [player, "sm", *cards]:
            return Action("show", _index(player), cards=_cards(*cards))
    forms = "d dh pN CARDS, d db CARDS, or pN and then pb, f, cc, cbr AMOUNT, sd or sm"
    raise Malformed("unknown_action", f"{text[:60]!r} is not a PHH action, which is {forms}.")


@lru_cache(maxsize=4096)  # Enough for every two hole cards.
def _cards(*words: str) -> Cards:
    return parse_cards(" ".join(words), unknown=True)


def _number(text: str) -> Decimal | int:
    return int(text) if len(text) < 20 and text.isascii() and text.isdigit() else read_amount(text)


def _words(action: str) -> list[str]:
    return action.partition("#")[0].lower().split()


def _index(player: str) -> int:
    if player not in _INDEXES:
        raise Malformed("unknown_player", f"{player[:20]!r} is not a player. They are p1, p2 and so on.")
    return _INDEXES[player]


def _required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise Malformed("missing_field", f"The hand has no {name}.", field=name)
    return fields[name]


def _variant(fields: Fields) -> tuple[Game, Limit]:
    code = str(_required(fields, "variant")).strip().upper()
    if ":" in code:
        return find_game_and_limit(code[:60])
    if code[:1] not in LIMIT_CODES or code[1:] not in GAME_CODES:
        known = f"one of {', '.join(LIMIT_CODES)} and then one of {', '.join(GAME_CODES)}"
        raise Malformed("unknown_game", f"{code[:20]!r} is not a variant code, which is {known}.")
    return GAMES[GAME_CODES[code[1:]]], LIMIT_CODES[code[0]]


def _decimals(fields: Fields, house: Fields, actions: list[str]) -> int:
    """A record with any fraction in it is taken to be played in cents, at least."""
    amounts = [*map(fields.get, _SIZES), *map(house.get, _HOUSE_AMOUNTS)]
    for name in _LISTS:
        if isinstance(fields.get(name), list):
            amounts += fields[name]
    if Decimal not in map(type, amounts) and "." not in "".join(actions):
        return 0
    for words in map(_words, actions):
        # A bad amount is refused when its action is reached.
        with suppress(Malformed):
            amounts += [read_amount(words[2])] if words[1:-1] == ["cbr"] else []
    fractions = (a for a in amounts if isinstance(a, Decimal) and a.is_finite() and abs(a.adjusted()) < 30)
    finest = max(map(decimals_in, fractions), default=0)
    return min(max(finest, 2), MAX_DECIMALS) if finest else 0


def _chips(amount: object, name: str, decimals: int) -> int:
    if type(amount) is int and -MAX_AMOUNT <= amount <= MAX_AMOUNT:
        return amount * _CHIPS_IN_ONE[decimals]
    if isinstance(amount, Decimal):
        if name == "starting_stacks" and amount.is_infinite() and amount > 0:
            return UNKNOWN_STACK
        if amount.is_finite() and abs(amount.adjusted()) < 30 and abs(amount) <= MAX_AMOUNT:
            return to_chips(amount, decimals)
    raise Malformed("bad_field", f"Amounts in {name} must be numbers, up to {MAX_AMOUNT:,}.", field=name)


def _amounts(fields: Fields, name: str, decimals: int) -> list[int]:
    amounts = _required(fields, name)
    if not isinstance(amounts, list):
        raise Malformed("bad_field", f"{name} must be a list, with an amount for each player.", field=name)
    return [_chips(amount, name, decimals) for amount in amounts]


def _house_rules(fields: Fields) -> Fields:
    """An unknown rule could change who is paid, so it is refused."""
    house = fields.get(HOUSE_RULES, {})
    if not isinstance(house, dict):
        raise Malformed("bad_field", f"{HOUSE_RULES} must be a table.", field=HOUSE_RULES)
    for name, value in house.items():
        if name not in _HOUSE_AMOUNTS and type(value) is not _HOUSE_TYPES.get(name):
            message = f"{name[:40]!r} in {HOUSE_RULES} is unknown, or has the wrong type."
            raise Malformed("bad_field", message, field=HOUSE_RULES)
    if not 0 <= house.get("decimals", 0) <= MAX_DECIMALS:
        raise Malformed("bad_field", f"decimals must be from 0 to {MAX_DECIMALS}.", field=HOUSE_RULES)
    return house


def _house_post(entry: object, count: int, decimals: int) -> Post:
    match entry:
        case [str(player), kind, amount] if kind in get_args(PostKind) and _index(player) < count:
            if (chips := _chips(amount, HOUSE_RULES, decimals)) >= 0:
                return Post(cast(PostKind, kind), _index(player), chips)
    raise Malformed("bad_field", 'Each of the posts is like ["p3", "dead_blind", 5].', field=HOUSE_RULES)


def _standard_posts(fields: Fields, game: Game, count: int, min_bet: int, decimals: int) -> tuple[Post, ...]:
    def for_each_player(name: str) -> list[int]:
        amounts = _amounts(fields, name, decimals)
        if len(amounts) != count:
            raise Malformed("bad_field", f"{name} has {len(amounts)} entries for {count} players.", field=name)
        return amounts

    antes = for_each_player("antes")
    if min(antes) < 0:
        raise Malformed("bad_field", "An ante cannot be negative.", field="antes")
    trimmed = fields.get("ante_trimming_status", False)
    if not isinstance(trimmed, bool):
        raise Malformed("bad_field", "ante_trimming_status must be true or false.", field="ante_trimming_status")
    blinds = for_each_player("blinds_or_straddles") if game.has_blinds else [0] * count
    return _posts(tuple(antes), trimmed, tuple(blinds), min_bet)


@lru_cache(maxsize=256)  # A file's hands share their stakes.
def _posts(antes: tuple[int, ...], trimmed: bool, blinds: tuple[int, ...], min_bet: int) -> tuple[Post, ...]:
    return tuple(ForcedBets(list(antes), trimmed, list(blinds)).posts(min_bet))
