"""The names of games, hands and streets in the reader's language.

Events and views carry them in English, so that one frame serves every reader. Pages look them up here, and scripts in
the same list, which comes with their catalog.
"""

import re
from functools import cache
from itertools import product

from django.utils.text import capfirst
from django.utils.translation import get_language, gettext, gettext_noop, pgettext

from engine.catalog import GAMES, LIMIT_NAMES, full_name
from engine.ranking import names
from engine.wording import PLAYER_WHO_LEFT

# The ranks that a low hand's name lists, as in "8-6-4-2-A Low". static/js/shared/engine-names.js has the same pattern.
_FIGURES = re.compile(r"\b(?:10|[2-9JQKA])(?:-(?:10|[2-9JQKA]))*\b")


def local_name(english: str) -> str:
    known = local_names()
    if english in known or not (figures := _FIGURES.search(english)):
        return known.get(english, english)
    template = known.get(_FIGURES.sub("%(figures)s", english, count=1))
    return template % {"figures": figures[0]} if template else english


def local_names() -> dict[str, str]:
    """Each name by its English. Those that the language leaves as they are, are left out."""
    return _names_in(get_language())


@cache
def _names_in(language: str) -> dict[str, str]:
    every = _hands() | _games() | _streets_and_shares() | {PLAYER_WHO_LEFT: gettext(PLAYER_WHO_LEFT)}
    return {english: local for english, local in every.items() if local != english}


def _hands() -> dict[str, str]:
    hands = {name: gettext(name) for name in (*names.Category, *names.OTHER_NAMES)}
    for template, top, second in product(names.NAMES_WITH_RANKS, range(2, 15), range(2, 15)):
        words = {"rank": names.word(top), "ranks": names.plural(top), "other_ranks": names.plural(second)}
        hands[template % words] = capfirst(gettext(template) % {key: gettext(word) for key, word in words.items()})
    # French writes "de rois" but "d'as", so these are translated whole.
    aces = gettext_noop("Pair of Aces"), gettext_noop("Three of a Kind, Aces"), gettext_noop("Four of a Kind, Aces")
    return hands | {name: gettext(name) for name in aces}


def _games() -> dict[str, str]:
    games = {name: gettext(name) for name in (*LIMIT_NAMES.values(), *(game.name for game in GAMES.values()))}
    # Translators: A game's full name, such as "No-Limit Hold'em".
    title = gettext("%(limit)s %(game)s")
    return games | {
        full_name(game, limit): title % {"limit": games[limit_name], "game": games[game.name]}
        for game, (limit, limit_name) in product(GAMES.values(), LIMIT_NAMES.items())
    }


def _streets_and_shares() -> dict[str, str]:
    return {
        "preflop": pgettext("street", "preflop"),
        "flop": pgettext("street", "flop"),
        "turn": pgettext("street", "turn"),
        "river": pgettext("street", "river"),
        "third street": pgettext("street", "third street"),
        "fourth street": pgettext("street", "fourth street"),
        "fifth street": pgettext("street", "fifth street"),
        "sixth street": pgettext("street", "sixth street"),
        "seventh street": pgettext("street", "seventh street"),
        "predraw": pgettext("street", "predraw"),
        "draw": pgettext("street", "draw"),
        "first draw": pgettext("street", "first draw"),
        "second draw": pgettext("street", "second draw"),
        "third draw": pgettext("street", "third draw"),
        "high": pgettext("share of the pot", "high"),
        "low": pgettext("share of the pot", "low"),
        "badugi": pgettext("share of the pot", "badugi"),
        "spade": pgettext("share of the pot", "spade"),
    }
