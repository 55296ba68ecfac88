"""Dates as each language writes them."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import pgettext_lazy

PATTERNS = {
    # Translators: A pattern for Django's date filter, which gives "4 Jan 2030". Put \ before each letter of a word.
    "short": pgettext_lazy("date pattern", "j M Y"),
    # Translators: A pattern for Django's date filter, which gives "4 Jan 2030, 20:00".
    "short, time": pgettext_lazy("date pattern", "j M Y, H:i"),
    # Translators: A pattern for Django's date filter, which gives "Fri 4 Jan 2030".
    "weekday": pgettext_lazy("date pattern", "D j M Y"),
    # Translators: A pattern for Django's date filter, which gives "Fri 4 Jan".
    "weekday, no year": pgettext_lazy("date pattern", "D j M"),
    # Translators: A pattern for Django's date filter, which gives "Fri 4 Jan 2030, 20:00".
    "weekday, time": pgettext_lazy("date pattern", "D j M Y, H:i"),
    # Translators: A pattern for Django's date filter, which gives "Friday 4 January 2030". Spanish "de" is \d\e.
    "long": pgettext_lazy("date pattern", "l j F Y"),
    # Translators: A pattern for Django's date filter, which gives "Friday 4 January".
    "long, no year": pgettext_lazy("date pattern", "l j F"),
    # Translators: A pattern for Django's date filter, which gives "Friday 4 January, 20:00".
    "long, time": pgettext_lazy("date pattern", "l j F, H:i"),
}


def local_date(day: date, style: str = "short") -> str:
    return date_format(day, str(PATTERNS[style]))
