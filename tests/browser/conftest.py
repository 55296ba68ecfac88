"""People with browsers, and tables for them, at the started site."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import PHONE, TablePage
from tests.browser.taps import UNHURRIED

# A wait ends as soon as its condition holds, so a long limit costs nothing and suits a loaded machine.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

WITH_MOTION = {"reduced_motion": "no-preference"}

SHELL = """
import contextlib, io, json, sys, traceback
for line in sys.stdin:
    printed, failure = io.StringIO(), None
    try:
        with contextlib.redirect_stdout(printed):
            exec(json.loads(line), {})
    except Exception:
        failure = traceback.format_exc()
    print(json.dumps([printed.getvalue(), failure]), flush=True)
"""
OPEN_A_TABLE = """
import json
from engine.table import Settings
from tables.home_games.actions.opening import open_home_game
print(open_home_game(None, "Friday night", Settings().changed(json.loads(%r))).get_absolute_url())
"""


@pytest.fixture(scope="session")
def site_shell(site):
    """Like `site.python`, but in one process that stays open, which saves a second a call."""
    with site.spawn("shell", "--no-imports", "--command", SHELL, stdin=subprocess.PIPE, stderr=None) as shell:

        def run(code):
            print(json.dumps(code), file=shell.stdin, flush=True)
            printed, failure = json.loads(shell.stdout.readline())
            assert not failure, failure
            return printed.strip()

        yield run


@pytest.fixture(scope="session")
def open_table(site, site_shell):
    """Opens a home game with these settings and no host, and returns its address. Its clock is an hour long."""
    return lambda **settings: site.url + site_shell(OPEN_A_TABLE % json.dumps({"action_seconds": 3600} | settings))


@pytest.fixture(scope="session")
def any_table(open_table):
    return open_table()


def new_context(browser, errors, **options):
    """One person's browser. Their taps come at a person's pace, and their pages' errors are added to `errors`.

    Drawing motion takes a fifth of the browser's time, so it is off unless `options` include WITH_MOTION.
    """
    context = browser.new_context(**{"reduced_motion": "reduce"} | options)
    context.add_init_script(UNHURRIED)
    watch_for_errors(context, errors)
    return context


def watch_for_errors(context, errors):
    """Collects the errors of scripts, and whatever the content policy has blocked."""
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda said: errors.append(said.text) if "Content Security Policy" in said.text else None)


@pytest.fixture
def visitor(browser):
    """Makes a person with a browser of their own, by default on a phone. A script error fails the test."""
    contexts, errors = [], []

    def arrive(size=PHONE, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = new_context(browser, errors, viewport=viewport, has_touch=min(size) < 600, **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        return TablePage(context.new_page())

    yield arrive
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(browser, site):
    """Opens the front page on a new small phone. A script error fails the test."""
    contexts, errors = [], []

    def open_phone():
        context = new_context(
            browser, errors, base_url=site.url, viewport={"width": 360, "height": 640}, has_touch=True
        )
        contexts.append(context)
        page = context.new_page()
        page.goto("/")
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []
