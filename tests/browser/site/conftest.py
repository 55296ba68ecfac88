import pytest

from tests.browser.conftest import watch_for_errors


@pytest.fixture
def phone(browser, site):
    """Opens the front page on a new small phone. A script error fails the test."""
    contexts, errors = [], []

    def open_phone():
        context = browser.new_context(base_url=site.url, viewport={"width": 360, "height": 640}, has_touch=True)
        contexts.append(context)
        watch_for_errors(context, errors)
        page = context.new_page()
        page.goto("/")
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []
