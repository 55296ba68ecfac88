"""The names and groups under which pages offer games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.utils.functional import lazy
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.catalog import GAMES, LIMIT_NAMES, MIXES, find_game_and_limit, full_name
from engine.variants import Game
from engine.wording import game_title
from tables.shared.engine_names import local_name

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text
else:
    Text = str

ROTATION, DEALERS_CHOICE = "rotation", "dealers-choice"
MIX_NAMES = {key: key.upper() if key.isalpha() else key.title() for key in MIXES}
# Forms list their choices once, before any reader's language is known, so the labels are lazy.
Choices = list[tuple[Text, list[tuple[str, Text]]]]
lazy_name = lazy(local_name, str)


class Family(NamedTuple):
    name: Text
    heading: Text


_HOLDEM = Family(_("Hold'em"), _("Hold'em games"))
_OMAHA = Family(_("Omaha"), _("Omaha games"))
_STUD = Family(pgettext_lazy("family of games", "Stud"), _("Stud games"))
_DRAW = Family(pgettext_lazy("family of games", "Draw"), _("Draw games"))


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
        return local_name(game_title(games[0]))
    return (MIX_NAMES | {ROTATION: gettext("Mixed games"), DEALERS_CHOICE: gettext("Dealer's choice")})[mix]


def how_to_play(game: Game) -> str:
    return " ".join(map(gettext, game.rule_sentences))


def game_choices() -> Choices:
    mixes: list[tuple[str, Text]] = [
        *MIX_NAMES.items(),
        (ROTATION, _("My own rotation")),
        (DEALERS_CHOICE, _("Dealer's choice")),
    ]
    single: Choices = [
        (family.name, [(g.key, lazy_name(g.name)) for g in games]) for family, games in families().items()
    ]
    return [*single[:2], (_("Mixed games"), mixes), *single[2:]]


def spec_choices() -> Choices:
    """Every game at its usual limit, and then at the others."""
    usual: Choices = [
        (family.name, [(g.key, lazy_name(full_name(g, g.limit))) for g in games])
        for family, games in families().items()
    ]
    others = [(g, limit) for g in GAMES.values() for limit in LIMIT_NAMES if limit != g.limit]
    return [
        *usual,
        (_("At other limits"), [(f"{g.key}:{limit}", lazy_name(full_name(g, limit))) for g, limit in others]),
    ]


def families() -> dict[Family, list[Game]]:
    """Groups the games as Hold'em, Omaha, stud and draw."""
    grouped: dict[Family, list[Game]] = {}
    for game in GAMES.values():
        with_board = _OMAHA if game.cards_held > 2 else _HOLDEM
        family = with_board if game.board_size else _DRAW if game.has_draws else _STUD
        grouped.setdefault(family, []).append(game)
    return grouped
