"""Fixtures for every test. Servers and browsers start only when a test asks for them."""

import asyncio
import gc

import psycopg
import pytest
from django.conf import settings
from django.db.backends.postgresql.operations import DatabaseOperations
from django.utils import translation
from playwright.sync_api import sync_playwright

from pokersite.server.locks import locked
from pokersite.server.postgres import DATABASE, ROLE
from pokersite.server.servers import Servers
from tables.shared import redis_client
from tests.programs import chromium_flags, find_chromium
from tests.stack import Commands, Stack

pytest_plugins = ["tests.order", "tests.shared.fixtures", "tests.shared.live_fixtures", "tests.server.tunnels.fixtures"]

# A name for the started site that it accepts and that browsers, unlike localhost, do not count as a secure context.
PLAIN_HOST = "pokersite-tests.lhr.life"
SLOW_FIXTURES = {"browser", "cluster", "site", "stack"}
PLAYWRIGHT_LOOP = pytest.StashKey[asyncio.AbstractEventLoop]()


@pytest.fixture(scope="session")
def servers():
    """This process's own Postgres and Redis. Any test that uses the database gets them."""
    with Servers(settings.DATA_FOLDER) as running:
        with running.postgres.connect() as database:
            database.execute("ALTER SYSTEM SET fsync = off")
            # It would find every table empty, and the plans made for empty tables take minutes on a test's rows.
            database.execute("ALTER SYSTEM SET autovacuum = off")
            database.execute("SELECT pg_reload_conf()")
        yield running
        asyncio._set_running_loop(None)  # The last test may have been one of Playwright's.


@pytest.fixture(scope="session")
def django_db_modify_db_settings(servers):
    """pytest-django asks for this just before it makes the test database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DatabaseOperations, "sql_flush", delete_all_rows)
        yield


def delete_all_rows(self, style, tables, **_):
    """Empties the tables after a transactional test. TRUNCATE would make new files for every table and index."""
    return [f"DELETE FROM {self.quote_name(table)}" for table in tables]


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The database goes with its folder, so dropping it first would only take time."""
    return True


@pytest.fixture(autouse=True)
def _english():
    """The test client leaves its last request's language active."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _empty_redis(request):
    if request.node.get_closest_marker("django_db") or {"db", "transactional_db", "servers"} & {*request.fixturenames}:
        request.getfixturevalue("servers")
        redis_client.client().flushdb()


@pytest.fixture(scope="session")
def migrated_cluster(tmp_path_factory, worker_id):
    """Postgres's folder just after `migrate`, made once for all workers. A copy costs a tenth of making another."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    cluster = shared / "migrated-cluster"
    with locked(shared / "migrated-cluster.lock"):
        if not cluster.exists():
            stack = Stack(tmp_path_factory.mktemp("migrating"))
            stack.manage("migrate")
            # Only a power cut loses what was written and not synced. A kill -9 does not.
            (stack.folder.cluster / "postgresql.auto.conf").write_text("fsync = off\n")
            stack.folder.cluster.rename(cluster)
    return cluster


@pytest.fixture(scope="session")
def site(tmp_path_factory, migrated_cluster):
    """A started site that tests share. Leave it running, and expect others' tables in it."""
    stack = Stack(tmp_path_factory.mktemp("site")).copy_database(migrated_cluster)
    try:
        yield stack.start()
    finally:
        stack.stop()


@pytest.fixture(autouse=True)
def _clear_the_room(request):
    """So that no test's outcome depends on who came to the shared site before it."""
    if "site" in request.fixturenames:
        sockets = request.getfixturevalue("site").folder.postgres_sockets
        with psycopg.connect(host=str(sockets), port=5432, user=ROLE, dbname=DATABASE, autocommit=True) as database:
            database.execute(
                "UPDATE tables_player SET username = 'gone ' || id, name_key = 'gone ' || id, likeness = NULL "
                "WHERE NOT is_bot"
            )
            database.execute("UPDATE tables_table SET is_halted = true, due_at = NULL WHERE kind = 'house'")


@pytest.fixture
def stack(tmp_path):
    """A brand-new site, not started yet."""
    stack = Stack(tmp_path)
    yield stack
    stack.stop()


@pytest.fixture
def migrated_stack(stack, migrated_cluster):
    """A site with empty tables, not started yet. It suits any test that is not about the making of the database."""
    return stack.copy_database(migrated_cluster)


@pytest.fixture
def own_site(migrated_stack):
    """A started site that this test may stop or kill."""
    return migrated_stack.start()


@pytest.fixture(scope="session")
def browser(pytestconfig):
    with sync_playwright() as playwright:
        loop = pytestconfig.stash[PLAYWRIGHT_LOOP] = asyncio.get_running_loop()
        chromium = find_chromium(playwright)
        assert chromium, "Chromium is missing: scripts/test installs it."
        browser = playwright.chromium.launch(
            executable_path=chromium, args=chromium_flags(f"MAP {PLAIN_HOST} 127.0.0.1")
        )
        yield browser
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that starts a whole site or a browser is slow. This runs before `-m` selects tests."""
    for item in items:
        if SLOW_FIXTURES & {*getattr(item, "fixturenames", ())}:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Playwright leaves its loop marked as running, which stops the ORM and asyncio.run. Only its own tests see it."""
    if loop := item.config.stash.get(PLAYWRIGHT_LOOP, None):
        is_for_playwright = "browser" in item.fixturenames and "transactional_db" not in item.fixturenames
        asyncio._set_running_loop(loop if is_for_playwright else None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure shows what the started site logged."""
    report = yield
    stacks = {value for value in getattr(item, "funcargs", {}).values() if isinstance(value, Commands)}
    if report.failed:
        report.sections += [("Site output", stack.output[-8000:]) for stack in stacks]
    return report


def pytest_sessionfinish():
    """The web application reports its metrics until the process exits, which is after the tests' Redis has gone."""
    redis_client.log.disabled = True


def pytest_collection_finish():
    gc.freeze()  # So that no later garbage collection goes through all the modules and tests.
