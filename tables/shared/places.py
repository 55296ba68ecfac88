"""Finishing places, such as 1st. Django's own French ordinals hold HTML, and write 21 as "21er"."""

from django.utils.translation import pgettext


def ordinal(place: int) -> str:
    if place == 1:
        return pgettext("place", "1st")
    endings = {
        # Translators: A place such as 21st or 31st, but never first place.
        1: pgettext("place", "%(number)sst"),
        # Translators: A place such as 2nd or 22nd.
        2: pgettext("place", "%(number)snd"),
        # Translators: A place such as 3rd or 23rd.
        3: pgettext("place", "%(number)srd"),
    }
    # Translators: Any other place, such as 4th or 11th.
    other = pgettext("place", "%(number)sth")
    return (other if place % 100 in (11, 12, 13) else endings.get(place % 10, other)) % {"number": place}
