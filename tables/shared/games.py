"""The names and groups under which pages offer games."""

from collections.abc import Sequence

from engine.catalog import GAMES, LIMIT_NAMES, MIXES, find_game_and_limit, full_name
from engine.variants import Game
from engine.wording import game_title

ROTATION, DEALERS_CHOICE = "rotation", "dealers-choice"
MIX_NAMES = {key: key.upper() if key.isalpha() else key.title() for key in MIXES}
Choices = list[tuple[str, list[tuple[str, str]]]]


def plain_spec(spec: str) -> str:
    """Returns the game's spec, leaving out the limit if it is the game's usual one."""
    game, limit = find_game_and_limit(spec)
    return game.key if limit == game.limit else f"{game.key}:{limit}"


def mix_of(games: Sequence[str], *, dealers_choice: bool) -> str | None:
    """Returns which kind of mixed game this is, or None for a single game."""
    if len(games) == 1:
        return None
    specs = tuple(map(plain_spec, games))
    return DEALERS_CHOICE if dealers_choice else next((key for key, mix in MIXES.items() if mix == specs), ROTATION)


def games_title(games: Sequence[str], *, dealers_choice: bool) -> str:
    mix = mix_of(games, dealers_choice=dealers_choice)
    if mix is None:
        return game_title(games[0])
    return (MIX_NAMES | {ROTATION: "Mixed games", DEALERS_CHOICE: "Dealer's choice"})[mix]


def game_choices() -> Choices:
    mixes = [*MIX_NAMES.items(), (ROTATION, "My own rotation"), (DEALERS_CHOICE, "Dealer's choice")]
    first, *rest = [(family, [(game.key, game.name) for game in games]) for family, games in families().items()]
    return [first, rest[0], ("Mixed games", mixes), *rest[1:]]


def spec_choices() -> Choices:
    """Every game at its usual limit, and then at the others."""
    usual = [(name, [(g.key, full_name(g, g.limit)) for g in games]) for name, games in families().items()]
    others = [(g, limit) for g in GAMES.values() for limit in LIMIT_NAMES if limit != g.limit]
    return [*usual, ("At other limits", [(f"{g.key}:{limit}", full_name(g, limit)) for g, limit in others])]


def families() -> dict[str, list[Game]]:
    """Groups the games as Hold'em, Omaha, stud and draw."""
    grouped: dict[str, list[Game]] = {}
    for game in GAMES.values():
        with_board = "Omaha" if game.cards_held > 2 else "Hold'em"
        family = with_board if game.board_size else "Draw" if game.has_draws else "Stud"
        grouped.setdefault(family, []).append(game)
    return grouped
