"""A browser at the site that runs in this process, which alone can be given a language that the product lacks."""

import asyncio
from contextlib import contextmanager

import pytest

from pokersite.server.locks import locked
from tests.browser.conftest import PATIENCE_MS, new_context
from tests.browser.every_page.reader import Reader
from tests.conftest import PLAYWRIGHT_LOOP
from tests.languages import pseudo


@pytest.fixture(scope="session")
def pseudo_catalogs(tmp_path_factory, worker_id):
    """Made once for all workers, since it takes seconds to read all the source."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "pseudo-language"
    with locked(folder.with_suffix(".lock")):
        if not folder.exists():
            pseudo.write_catalogs(folder)
    return folder


@pytest.fixture(autouse=True)
def _allow_the_database(web, browser):
    asyncio._set_running_loop(None)


@pytest.fixture
def reading(web, browser, transactional_db, time, settings, pseudo_catalogs, pytestconfig):
    """`with reading() as reader` opens a small phone. The test can use the database only outside that block."""
    settings.LOCALE_PATHS = [pseudo_catalogs]
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, pseudo.bracketed("Pseudo"))]

    @contextmanager
    def open_phone():
        asyncio._set_running_loop(pytestconfig.stash[PLAYWRIGHT_LOOP])
        errors, phone = [], {"viewport": {"width": 360, "height": 640}, "has_touch": True}
        try:
            with new_context(browser, errors, locale=pseudo.CODE, timezone_id="UTC", **phone) as context:
                context.set_default_timeout(PATIENCE_MS)
                yield Reader(context.new_page(), web)
        finally:
            asyncio._set_running_loop(None)
        assert errors == []

    return open_phone
