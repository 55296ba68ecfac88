"""Checking what callers pass. The reducer trusts the types of its commands."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import index
from typing import SupportsIndex, TypedDict

from engine.catalog import MIXES, find_game_and_limit
from engine.errors import Illegal, Malformed
from engine.table import Settings, buy_ins

MAX_NAME = 100


class Options(TypedDict, total=False):
    """The table's settings that apply to a table without clocks or a host."""

    seats: int
    ante: int
    big_blind_ante: bool
    bet_cap: int
    hands_per_game: int
    rake_basis_points: int
    rake_cap: int
    no_flop_no_drop: bool
    run_it_twice: bool
    rabbit_hunting: bool
    hole_card_tiebreak: bool
    seven_deuce_bounty: int
    bomb_pot_every: int
    bomb_pot_big_blinds: int
    big_bet_on_open_pair: bool


def read_name(name: object) -> str:
    if not (isinstance(name, str) and name.strip() and len(name) <= MAX_NAME and name.isprintable()):
        raise Malformed("bad_name", f"A player goes by a name: one line of text, of up to {MAX_NAME} characters.")
    return str(name)


def read_whole(number: object, what: str) -> int:
    """Accepts NumPy's integers too. `True` and `10.0` are refused, because they are probably mistakes."""
    if type(number) is int:
        return number
    if isinstance(number, bool) or not isinstance(number, SupportsIndex):
        raise Malformed("bad_amount", f"{what} must be a whole number, not {number!r:.40}.")
    return index(number)


def read_seed(seed: object) -> str | None:
    if seed is not None and not isinstance(seed, int | str):
        raise Malformed("bad_seed", "A seed is a whole number or text.")
    return None if seed is None else str(seed)


def check_room(name: str, taken: Collection[str], seats: int) -> None:
    if name in taken:
        raise Illegal("already_seated", f"{name!r} has a seat already. Each player needs a name of their own.")
    if len(taken) == seats:
        raise Illegal("table_full", f"All {seats} seats are taken.")


def read_stack(settings: Settings, stack: object) -> int:
    return buy_ins.standard_stack(settings) if stack is None else read_whole(stack, "A stack")


def read_players(settings: Settings, players: object) -> dict[str, int]:
    """Each player's name and stack."""
    stacks: dict[str, int] = {}
    for player, stack in _names_and_stacks(players):
        name = read_name(player)
        check_room(name, stacks, settings.seats)
        stacks[name] = read_stack(settings, stack)
    return stacks


def _names_and_stacks(players: object) -> Iterable[tuple[object, object]]:
    if isinstance(players, (dict, Mapping)):
        return players.items()
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise Malformed("bad_name", 'Players come as a list of names, or with their stacks: {"Ann": 1000, "Bob": 500}.')
    return [(name, None) for name in players]


def read_settings(game: object, blinds: object, options: Mapping[str, object]) -> Settings:
    if isinstance(blinds, (tuple, list)):
        try:
            return _known_settings(game, *blinds, **options)
        except TypeError:
            pass  # A list of games, or a bad option, which cannot be a key of the cache.
    return _read_settings(game, blinds, options)


@lru_cache(maxsize=256, typed=True)
def _known_settings(game: object, /, *blinds: object, **options: object) -> Settings:
    """Checking the settings takes longer than a short hand, and many programs open a table for each hand."""
    return _read_settings(game, blinds, options)


def _read_settings(game: object, blinds: object, options: Mapping[str, object]) -> Settings:
    for name in options.keys() - Options.__optional_keys__:
        known = ", ".join(["blinds", "levels", "seed", *Options.__annotations__])
        raise Malformed("bad_setting", f"There is no option called {name!r}. The options are: {known}.", field=name)
    games = MIXES.get(game.strip().lower(), (game,)) if isinstance(game, str) else game
    if not isinstance(games, Sequence) or not all(isinstance(spec, str) for spec in games):
        raise Malformed("unknown_game", 'A game is a key such as "omaha" or "omaha:no-limit", or a list of them.')
    seats = min((find_game_and_limit(spec)[0].max_players for spec in games), default=2)
    start = Settings(manual=True, free_entry=True, straddle=True)
    return start.changed({"games": list(games), "seats": seats, **options, **read_level(blinds)})


def read_level(level: object) -> dict[str, int]:
    """Turns (small, big) or (small, big, ante) into changes to the settings."""
    if not isinstance(level, Sequence) or isinstance(level, str) or len(level) not in (2, 3):
        raise Malformed("bad_setting", "Blinds are (small, big) or (small, big, ante).", field="blinds")
    names = ("small_blind", "big_blind", "ante")
    return {name: read_whole(size, "A blind or an ante") for name, size in zip(names, level, strict=False)}


def read_levels(settings: Settings, levels: object) -> tuple[tuple[int, ...], ...]:
    if type(levels) is tuple and not levels:
        return ()
    if not isinstance(levels, Iterable):
        raise Malformed("bad_setting", "Levels are a list of blinds, such as [(10, 20), (25, 50, 5)].", field="levels")
    read = [read_level(level) for level in levels]
    for level in read:
        settings.changed(level)
    return tuple(tuple(level.values()) for level in read)
