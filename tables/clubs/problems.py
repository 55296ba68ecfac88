"""The problems of an import. The worker finds them and hosts read them later, so they are stored untranslated."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.translation import gettext, ngettext

from tables.clubs.amounts import signed
from tables.clubs.dates import local_date

MOST_PROBLEMS = 50

StoredProblem = str | dict[str, Any]


class Storable(str):
    """A translated message that remembers its English and its facts.

    The fact `date` is ISO text, `cents` is a signed amount, and `reason` is another message.
    """

    english: str
    facts: Mapping[str, Any]

    def __new__(cls, english: str, facts: Mapping[str, Any] | None = None) -> "Storable":
        message = super().__new__(cls, gettext(english) % _worded(facts) if facts else gettext(english))
        message.english, message.facts = english, facts or {}
        return message

    def __mod__(self, facts: Mapping[str, Any]) -> "Storable":
        return Storable(self.english, facts)


def storable_gettext(english: str) -> Storable:
    """Takes the place of `gettext` wherever an import may meet the message."""
    return Storable(english)


def to_store(problems: list[str]) -> list[StoredProblem]:
    stored: list[StoredProblem] = [
        {"english": each.english, "facts": each.facts} if isinstance(each, Storable) else each
        for each in problems[:MOST_PROBLEMS]
    ]
    more = len(problems) - len(stored)
    return [*stored, {"more": more}] if more else stored


def in_words(problem: StoredProblem) -> str:
    """One that was stored as a plain sentence is translated if it has no facts in it."""
    if isinstance(problem, str):
        return gettext(problem)
    if more := problem.get("more"):
        message = ngettext("There is %(count)d more problem.", "There are %(count)d more problems.", more)
        return message % {"count": more}
    return Storable(problem["english"], problem["facts"])


def _worded(facts: Mapping[str, Any]) -> dict[str, Any]:
    worded = dict(facts)
    if "date" in facts:
        worded["date"] = local_date(date.fromisoformat(facts["date"]))
    if "cents" in facts:
        worded["cents"] = signed(facts["cents"])
    if "reason" in facts:
        worded["reason"] = gettext(facts["reason"])
    return worded
