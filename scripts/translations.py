"""Brings the catalogs in tables/locale up to date with the source, compiles them, and lists what is wrong in them.

    .venv/bin/python -m scripts.translations

It uses Babel, so it needs none of the gettext programs.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, extract, mofile, pofile
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

from pokersite.settings.languages import LANGUAGES

ROOT = Path(__file__).resolve().parent.parent
SOURCES = {
    "django": ("engine/**/*.py", "pokersite/**/*.py", "tables/**/*.py", "templates/**/*.html", "templates/**/*.txt"),
    "djangojs": ("static/js/**/*.js",),
}
TRANSLATED = [to_locale(code) for code, _ in LANGUAGES if code != "en"]

_KEYWORDS = extract.DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{f"{name}_lazy": extract.DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
}
_PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]|%%|%|\{\w*\}")
# Pages put a translation into HTML as it is.
_MARKUP = re.compile(r"<[^>]*>|[<>\"]")


def source_messages(domain: str) -> Catalog:
    """Every text that the source marks for translation."""
    found = Catalog(domain=domain)
    for path in sorted(path for pattern in SOURCES[domain] for path in ROOT.glob(pattern)):
        text = path.read_text()
        if path.suffix not in (".py", ".js"):
            text = re.sub(r"(?m)^[ \t]+", "", templatize(text))
        if "gettext" not in text:
            continue
        method = "javascript" if path.suffix == ".js" else "python"
        calls = extract.extract(
            method, io.BytesIO(text.encode()), _KEYWORDS, ["Translators:"], {"parse_template_string": True}
        )
        for _, message, comments, context in calls:
            place = [(path.relative_to(ROOT).as_posix(), 0)]
            found.add(message, locations=place, auto_comments=comments, context=context)
    return found


def path_of(locale: str, domain: str) -> Path:
    return ROOT / "tables/locale" / locale / "LC_MESSAGES" / f"{domain}.po"


def read(locale: str, domain: str) -> Catalog:
    with path_of(locale, domain).open("rb") as file:
        return pofile.read_po(file, locale, domain, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    mofile.write_mo(file := io.BytesIO(), catalog)
    return file.getvalue()


def faults(catalog: Catalog, source: Catalog) -> Iterator[str]:
    in_source = {(message.context, message.id) for message in source if message.id}
    in_catalog = {(message.context, message.id): message for message in catalog if message.id}
    yield from (f"Missing: {text!r}" for _, text in in_source - in_catalog.keys())
    yield from (f"No longer used: {text!r}" for _, text in in_catalog.keys() - in_source)
    yield from (f"{fault}: {message.id!r}" for message in in_catalog.values() if (fault := _fault_in(message)))


def _fault_in(message: Message) -> str | None:
    originals, translations = _forms(message.id), _forms(message.string or "")
    if not all(translations):
        return "Missing"
    if message.fuzzy:
        return "Marked fuzzy"
    for original, translation in zip((originals[0], *[originals[-1]] * len(translations)), translations, strict=False):
        # A singular may name the count although the English does not, since in French it also stands for 0.
        least, most = set(_PLACEHOLDER.findall(original)), set(_PLACEHOLDER.findall("".join(originals)))
        if not least <= set(_PLACEHOLDER.findall(translation)) <= most:
            return "Its placeholders differ"
        if not set(_MARKUP.findall(translation)) <= set(_MARKUP.findall(original)) or (
            translation.count("<") != original.count("<")
        ):
            return "Its HTML or straight quotes differ"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def update(locale: str, source: Catalog) -> Catalog:
    assert source.domain
    path = path_of(locale, source.domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog = read(locale, source.domain) if path.exists() else _new_catalog(locale)
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(locale, source.domain)))
    return catalog


def _new_catalog(locale: str) -> Catalog:
    header = "# docs/languages.md says how to correct this file."
    unnamed = {"msgid_bugs_address": " ", "last_translator": " ", "language_team": " "}
    return Catalog(locale, header_comment=header, project="Pokersite", version=" ", fuzzy=False, **unnamed)


def main() -> None:
    found = [
        f"{path_of(locale, domain).relative_to(ROOT)}: {fault}"
        for domain, source in zip(SOURCES, map(source_messages, SOURCES), strict=True)
        for locale in TRANSLATED
        for fault in faults(update(locale, source), source)
    ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
