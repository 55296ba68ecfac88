"""The names of a tournament's tables. They are stored in English, and static/js/tournaments/words.js reads them too."""

from django.utils.translation import gettext, gettext_noop

FINAL_TABLE = gettext_noop("Final table")
NUMBERED_TABLE = gettext_noop("Table %(number)s")


def table_name(stored: str) -> str:
    """The name in the reader's language."""
    number = stored.rpartition(" ")[2]
    if stored == NUMBERED_TABLE % {"number": number}:
        return gettext(NUMBERED_TABLE) % {"number": number}
    return gettext(FINAL_TABLE) if stored == FINAL_TABLE else stored
