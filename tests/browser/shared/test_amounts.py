"""Amounts as people type them."""

from tests.typed_amounts import ASKED, REFUSED, TYPED

READ_AND_WRITE = """async (texts) => {
  const { ambiguityOf, formatChips, parseChips } = await import("/static/js/shared/amounts.js");
  const read = Object.fromEntries(texts.map((text) => [text, parseChips(text, 2)]));
  return [read, texts.filter(ambiguityOf), formatChips(-1234567, 1)];
}"""
WRITTEN = {"en": "-123,456.7", "de": "-123.456,7", "pt-br": "-123.456,7"} | dict.fromkeys(
    ["es", "fr"], "-123\u00a0456,7"
)


def test_amounts_are_read_and_written_in_each_language(visitor, site):
    page = visitor().page
    for language, meanings in TYPED.items():
        page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])
        page.goto(f"{site.url}/login/")
        unread = dict.fromkeys([*REFUSED, *ASKED[language]])
        results = page.evaluate(READ_AND_WRITE, [*meanings, *unread])
        assert results == [meanings | unread, ASKED[language], WRITTEN[language]]
