"""A site on the internet, as nearly as one machine can make it."""

import pytest

from tests.browser.table_page import PHONE, TablePage
from tests.server.tunnels.shared_site import SharedSite
from tests.stack import PATIENCE


@pytest.fixture
def shared_site(tmp_path, migrated_cluster):
    """A brand-new site. `share()` starts it behind the local TLS proxy, and `stop()` then `share()` restarts it."""
    site = SharedSite(tmp_path).copy_database(migrated_cluster)
    yield site
    site.stop()


@pytest.fixture
def faraway_visitor(shared_site, browser):
    """Makes a person who can open `shared_site.shared_url`, by default on a phone. A script error fails the test."""
    own_browser, errors = shared_site.launch_browser(browser.browser_type), []

    def arrive(size=PHONE):
        viewport = {"width": size[0], "height": size[1]}
        context = own_browser.new_context(viewport=viewport, has_touch=min(size) < 600, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: errors.append(error.error))
        return TablePage(context.new_page())

    yield arrive
    own_browser.close()
    assert errors == []
