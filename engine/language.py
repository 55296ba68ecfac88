"""The language of the engine's messages for people. It is English until a program calls `use`.

Events, views, exports and the names of games and hands are data, and stay in English. Their words are marked with
`gettext_noop`, so that a program can translate them where it shows them.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    gettext: Callable[[str], str] = lambda message: message
    ngettext: Callable[[str, str, int], str] = lambda singular, plural, count: singular if count == 1 else plural
    separators: Callable[[], tuple[str, str]] = lambda: (",", ".")  # Between thousands, and before decimals.


_language = Language()


def use(language: Language) -> None:
    global _language
    _language = language


def gettext(message: str) -> str:
    return _language.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _language.ngettext(singular, plural, count)


def gettext_noop(message: str) -> str:
    return message


def separators() -> tuple[str, str]:
    return _language.separators()
