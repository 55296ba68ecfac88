"""Every route in every language: pages render, and what programs read does not change."""

import gzip
import re
from html.parser import HTMLParser

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.cache import cache

from tests.every_page import answers_of, busy_site

OTHER_LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
NOT_COMPARED = {
    "/metrics",  # It counts the requests.
    "/c/{club}/calendar/{row_schedulednight}/night.ics",  # A person reads it in their calendar.
}
FOR_PEOPLE = {"aria-label", "aria-valuetext", "title", "placeholder", "alt", "content"}
# These are read as if a person had typed them.
AS_TYPED = {"data-small", "data-big"}


class MachineValues(HTMLParser):
    """The attributes that a browser or a script reads, each under its text without points and commas."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        is_typed = tag == "input" and (field.get("type", "text") == "text" or field.get("name") == "amount")
        for name, value in attributes:
            if value and name not in FOR_PEOPLE | AS_TYPED and not (is_typed and name == "value"):
                self.values.setdefault((tag, name, re.sub(r"[.,\s]", "", value)), set()).add(value)


def localised_numbers(english, translated):
    before, after = MachineValues(english).values, MachineValues(translated).values
    return [(*key[:2], *after[key] - before[key]) for key in before.keys() & after if after[key] - before[key]]


def unfilled_placeholders(page):
    """A script is given some texts to fill in itself."""
    return re.findall(r"%\(\w+\)[sd]", re.sub(r"(?s)<script.*?</script>", "", page))


def body_of(response):
    async def read():
        return b"".join([part async for part in response])

    body = async_to_sync(read)() if getattr(response, "is_async", False) else b"".join(response)
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def ask(answer, language):
    cache.clear()  # Downloads are rationed.
    response = answer.client.get(answer.path, headers={"Accept-Language": language})
    assert response.status_code == 200, (answer.row, language)
    return response


@pytest.mark.slow
def test_pages_render_in_every_language_and_other_answers_stay_the_same(transactional_db, time, monkeypatch):
    faults = []
    for answer in answers_of(busy_site(monkeypatch), lambda row: not row.startswith("/admin/")):
        if answer.is_html:
            pages = {language: ask(answer, language).text for language in OTHER_LANGUAGES}
            for language, page in pages.items():
                faults += [(answer.row, language, text) for text in unfilled_placeholders(page)]
            # All of them have a decimal comma, so one will do.
            faults += [(answer.row, *each) for each in localised_numbers(answer.response.text, pages["de"])]
        elif answer.row not in NOT_COMPARED:
            is_same = body_of(answer.response) == body_of(ask(answer, "de"))
            faults += [] if is_same else [(answer.row, "differs in German")]
    assert faults == []


def test_a_localised_number_in_an_attribute_is_found():
    page = '<meter value="{0}" title="{0}"></meter><input value="{0}">'
    assert localised_numbers(page.format("0.5"), page.format("0,5")) == [("meter", "value", "0,5")]
