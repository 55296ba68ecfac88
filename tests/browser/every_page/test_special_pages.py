"""The pages of errors, and the admin's. The last test shows that the checks can fail."""

import re

from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from tests.browser import axe
from tests.every_page import answers_of
from tests.languages import pseudo
from tests.test_who_may import one_of_everything

ERRORS = ("400", "403", "403_csrf", "404", "500", "503")
# One of each kind. The admin draws every model's pages from the same templates.
ADMIN_PAGES = {
    "/admin/",
    "/admin/login/",
    "/admin/do/open_table/",
    "/admin/tables/player/",
    "/admin/tables/player/{row_player}/change/",
    "/admin/tables/player/{row_player}/ban/",
    "/admin/tables/table/{row_table}/change/",
}
FAULTY = """<p>Your turn, ⟦Ann⟧</p><details><summary>⟦More⟧</summary><img src="/favicon.ico"></details>
<dialog id="extra" aria-label="Menu"><button></button></dialog>"""


def test_the_pages_of_errors_are_translated_and_accessible(reading):
    with translation.override(pseudo.CODE):
        pages = {name: render_to_string(f"{name}.html") for name in ERRORS}
    with reading() as reader:
        for name, html in pages.items():
            reader.page.route(
                f"**/error/{name}", lambda route, _, html=html: route.fulfill(body=html, content_type="text/html")
            )
            reader.visit(f"/error/{name}")
            reader.check(name)
    assert not reader.faults, reader.report()


def test_the_page_of_an_outage_gives_way_once_the_site_is_back(reading):
    outage = render_to_string("503.html")
    with reading() as reader:
        page = reader.page
        page.clock.install()
        page.route("**/rules/", lambda route: route.fulfill(status=503, body=outage, content_type="text/html"), times=1)
        page.goto(f"{reader.origin}/rules/")
        page.clock.run_for(5_000)
        expect(page).to_have_title(re.compile("Games and rules"))


def test_the_admin_is_accessible(reading):
    answers = list(answers_of(one_of_everything(), ADMIN_PAGES.__contains__))
    assert {answer.row for answer in answers} == ADMIN_PAGES
    with reading() as reader:
        for answer in answers:
            reader.visit(answer.path, answer.client)
            reader.audit(answer.row, tags=axe.WCAG_22_AA)
    assert not reader.faults, reader.report()


def test_plain_text_and_faults_are_found_even_where_they_are_folded_away(reading):
    with reading() as reader:
        reader.visit("/login/")
        reader.page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('beforeend', html)", FAULTY)
        reader.check("login")
    found = sorted({fault.split(" <")[0] for fault in reader.faults})
    assert found == ["Not translated: 'Menu' in", "Not translated: 'Your turn' in", "button-name:", "image-alt:"]
