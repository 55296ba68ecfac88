import pytest

from tests.browser.conftest import new_context
from tests.browser.home_games.visitor import Visitor


@pytest.fixture
def visitor(browser, site):
    """Makes someone with a browser of their own. A script error fails the test."""
    contexts, errors = [], []

    def arrive(name, width, height):
        is_phone = width < 500
        context = new_context(
            browser,
            errors,
            base_url=site.url,
            viewport={"width": width, "height": height},
            has_touch=is_phone,
        )
        contexts.append(context)
        return Visitor(context.new_page(), name)

    yield arrive
    for context in contexts:
        context.close()
    assert errors == []
