"""A host imports a club's past on a phone, with the real worker."""

import random
from datetime import timedelta

import psycopg

from pokersite.server.postgres import DATABASE, ROLE
from tests.browser.home_games.visitor import Visitor
from tests.browser.table_page import SMALL_PHONE
from tests.clubs.imports.logs import START, TWO_HANDS, log_of
from tests.stack import eventually


def test_files_are_reviewed_saved_through_a_crash_replayed_and_undone(visitor, site):
    ann = Visitor(visitor(SMALL_PHONE, base_url=site.url).page, "Ann")
    page = ann.page
    page.goto("/clubs/new/")
    ann.fill("Your name", ann.name)
    ann.fill("Name of the club", "Old friends")
    page.get_by_label("Name of the club").press("Enter")
    page.get_by_role("link", name="Played before?").click()
    files = {
        "march.csv": log_of(TWO_HANDS),
        "april.csv": log_of(TWO_HANDS, START + timedelta(30), Bob="bobby @ phone"),
        "photo.png": random.Random(0).randbytes(2_000_000),  # It is more than any other request may send.
    }
    page.locator("#files").set_input_files([{"name": n, "mimeType": "text/csv", "buffer": b} for n, b in files.items()])
    ann.fits()
    ann.press("Read the files")
    ann.sees("It will be left out.")
    page.get_by_role("combobox", name="Ann").fill(ann.name)
    ann.fits()

    # The worker is killed as it waits to write the hole cards, when nearly all of the file is written.
    with psycopg.connect(host=str(site.folder.postgres_sockets), port=5432, user=ROLE, dbname=DATABASE) as database:
        database.execute("LOCK tables_importedcards")
        ann.press("Save to the club")
        waiting = "SELECT 1 FROM pg_locks WHERE relation = 'tables_importedcards'::regclass AND NOT granted"
        eventually(lambda: database.execute(waiting).fetchone())
        ann.sees("Saving the games")
        ann.fits()
        site.kill_service("worker")
    ann.sees("2 nights · 4 hands")
    ann.fits()
    done = page.url

    page.get_by_role("link", name="See the standings").click()
    ann.sees("+2.00")
    assert [name.strip() for name in page.locator("tbody th a").all_inner_texts()] == [ann.name, "Bob", "Cy"]
    page.get_by_role("link", name="Nights", exact=True).click()
    page.get_by_role("link", name="Cash game").first.click()
    page.get_by_role("link", name="Replay its 2 hands").click()
    ann.waits_for(".hand-row")
    ann.fits()
    page.locator(".hand-row").last.click()
    ann.sees("nothing proves its shuffle")
    page.keyboard.press("End")
    ann.sees("Bob wins 1.25")

    page.goto(done)
    page.get_by_text("Undo this import").click()
    ann.press("Undo it")
    ann.sees("Nothing from those files is in the club now.")
    site.await_health()
