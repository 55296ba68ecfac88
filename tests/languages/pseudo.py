"""A pseudo-language, in which every translated text is in ⟦brackets⟧. Only tests have it."""

import re
from pathlib import Path

import django
from babel.messages import Catalog, pofile

from scripts import translations

# It takes the place of Greek, so that the dates and lists that a browser words have no Latin letters, and so that
# numbers have a decimal comma.
CODE = "el"
DJANGO_CATALOGS = ("conf", "contrib/auth", "contrib/humanize")
# What lies in a placeholder stays outside the brackets, so it has to be translated too.
_KEPT = re.compile(r"(<[^>]*>|%(?:\(\w+\))?[.\d]*[a-z%]|\{\w*\})")


def bracketed(text):
    parts = _KEPT.split(text)
    parts[::2] = [re.sub(r"(?s)[^\W\d].*[^\W\d]|[^\W\d]", r"⟦\g<0>⟧", words) for words in parts[::2]]
    return "".join(parts)


def write_catalogs(folder):
    messages = folder / CODE / "LC_MESSAGES"
    messages.mkdir(parents=True)
    for domain in translations.SOURCES:
        (messages / f"{domain}.mo").write_bytes(_compiled(domain))


def _compiled(domain):
    catalog = Catalog(CODE, fuzzy=False)
    for message in (*translations.source_messages(domain), *(_djangos_own() if domain == "django" else ())):
        if message.id:
            words = str if message.context == "date pattern" else bracketed
            text = tuple(map(words, message.id)) if message.pluralizable else words(message.id)
            catalog.add(message.id, text, context=message.context)
    return translations.compiled(catalog)


def _djangos_own():
    for part in DJANGO_CATALOGS:
        with (Path(django.__file__).parent / part / "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            yield from pofile.read_po(file)
