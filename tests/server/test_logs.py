"""Each source of log entries is made to fail with a secret in hand."""

import asyncio
import io
import json
import logging
import secrets
import subprocess
import sys

import pytest
from celery import shared_task
from django.conf import settings as django_settings
from django.db import DatabaseError, connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path

from engine.errors import Malformed
from pokersite.logs.output import REPEAT_SECONDS, Formatter, Handler, SuppressRepeats
from tables.models import Player
from tests.shared.visitors import PASSWORD
from tests.stack import ROOT

log = logging.getLogger("tables.test")
planted = secrets.token_hex(8)


def broken(request, link):
    deck = [planted]
    raise LookupError(f"No table {link} with {deck}")


def throttled(request, link):
    return HttpResponse(status=429)


@shared_task
def doomed(link):
    return {}[link]


urlpatterns = [path("t/<link>/", broken), path("slow/<link>/", throttled), path("", include("pokersite.urls"))]
with_broken_pages = pytest.mark.urls(__name__)


class Written(io.StringIO):
    @property
    def entries(self):
        assert planted not in self.getvalue()
        return [json.loads(line) for line in self.getvalue().splitlines()]


@pytest.fixture
def written(settings):
    settings.LOG_FORMAT = "json"
    handler = Handler(Written())
    handler.setFormatter(Formatter())
    handler.addFilter(SuppressRepeats())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def browser(**options):
    return Client(raise_request_exception=False, **options)


@with_broken_pages
def test_a_failed_request_is_logged_by_its_route_and_its_place_in_the_code(written, db):
    browser().get(f"/t/{planted}/?next={planted}", headers={"Cookie": f"a={planted}", "Authorization": planted})
    (entry,) = written.entries
    assert list(entry)[:6] == ["time", "level", "event", "logger", "pid", "message"]
    assert entry.items() >= {"event": "request_failed", "route": "/t/<link>/", "method": "GET", "status": 500}.items()
    assert entry["exception"]["type"] == "LookupError"
    assert "in broken: raise LookupError" in entry["exception"]["stack"][-1]


@with_broken_pages
def test_a_refused_request_gives_its_reason_but_not_the_page_that_it_came_from(written, db):
    strict = browser(enforce_csrf_checks=True)
    strict.post(f"/t/{planted}/", headers={"Origin": "https://poker.example"})
    strict.post(f"/t/{planted}/", secure=True, headers={"Referer": f"https://poker.example/t/{planted}/"})
    strict.cookies.clear()  # The refusals' pages have set one.
    strict.post(f"/slow/{planted}/")
    strict.get(f"/t/{planted}/", headers={"Host": "poker.example"})
    origin, _, cookie, host = written.entries
    assert (origin["event"], origin["origin"]) == ("request_refused", "poker.example")
    assert "CSRF cookie not set" in cookie["message"]
    assert "poker.example" in host["exception"]["text"]


@with_broken_pages
def test_of_the_other_refusals_only_throttling_is_logged_and_only_once(written, db):
    for page in ("no/such", "slow", "slow"):
        browser().get(f"/{page}/{planted}/")
    assert [(entry["event"], entry["address"]) for entry in written.entries] == [("throttled", "127.0.0.1")]


@with_broken_pages
@pytest.mark.parametrize("accept", ["text/html", "text/plain"])
def test_the_debug_page_shows_the_fault_and_no_value(settings, db, accept):
    settings.DEBUG = True
    page = browser().get(f"/t/{planted}/", headers={"Accept": accept, "Cookie": f"a={planted}"}).text
    assert "raise LookupError" in page
    assert planted not in page


def test_a_failed_task_is_logged_without_its_arguments(written):
    doomed.apply((planted,))
    (entry,) = written.entries
    assert (entry["event"], entry["task"], entry["exception"]["type"]) == ("task_failed", doomed.name, "KeyError")
    assert "in doomed" in entry["exception"]["stack"][-1]


def test_asyncio_s_report_of_a_forgotten_task_quotes_nothing(written):
    async def fail():
        raise ValueError(planted)

    async def forget():
        await asyncio.wait([asyncio.create_task(fail())])

    asyncio.run(forget())
    assert [entry["exception"]["type"] for entry in written.entries] == ["ValueError"]


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("INSERT INTO tables_table (key) VALUES (%s)", "SQLSTATE 23502, tables_table, name"),
        ("SELECT %s::bigint", "SQLSTATE 22P02"),
        ("SELECT %s::jsonb", "SQLSTATE 22P02"),
        ("SELECT 1 1 %s", "SQLSTATE 42601"),
    ],
)
def test_a_failed_statement_is_quoted_neither_by_the_site_nor_by_postgres(written, db, statement, said):
    with pytest.raises(DatabaseError) as failure, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement, [f"x{planted}"])
    assert planted in str(failure.value)
    log.error("Failed: %s", failure.value, exc_info=failure.value)
    assert written.entries[0]["exception"]["cause"]["text"] == said
    servers_log = (django_settings.DATA_FOLDER.logs / "postgres.log").read_text()
    assert "ready to accept connections" in servers_log
    assert planted not in servers_log


@pytest.mark.parametrize(
    ("fault", "text"),
    [
        ("planted + 1", 'can only concatenate str (not "int") to str'),
        ("int('x' + planted)", None),
        ("open(planted)", "No such file or directory"),
        ("refuse()", "bad_card"),
        ("complain(TypeError)", None),
        ("despair()", "Nothing works."),
        ("look_up_a_card()", None),
    ],
)
def test_an_exception_s_text_is_kept_only_where_it_can_hold_no_data(written, fault, text):
    def refuse():
        raise Malformed("bad_card", planted)

    def complain(kind):
        raise kind(planted)

    def despair():
        raise RuntimeError("Nothing works.")

    def look_up_a_card():
        card = "Qs"  # A literal elsewhere in the file is still data on the line that fails.
        return {}[card]

    faults = {
        "look_up_a_card()": look_up_a_card,
        "planted + 1": lambda: planted + 1,
        "int('x' + planted)": lambda: int("x" + planted),
        "open(planted)": lambda: (ROOT / planted).read_text(),
        "refuse()": refuse,
        "complain(TypeError)": lambda: complain(TypeError),
        "despair()": despair,
    }
    try:
        faults[fault]()
    except Exception:
        log.exception("Failed.")
    assert written.entries[0]["exception"]["text"] == text


def test_a_library_keeps_its_own_words_and_numbers(written):
    library = logging.getLogger("uvicorn.error")
    library.error("Closed %s after %d tries: %r", planted, 3, KeyError(planted), extra={"path": planted})
    library.error(f"Closed {planted}")
    formatted, preformatted = (entry["message"] for entry in written.entries)
    assert formatted == "Closed … after 3 tries: 'KeyError'"
    assert preformatted.startswith(f"Logged at {__file__}")


@pytest.mark.parametrize("form", ["json", "text"])
def test_a_user_s_text_cannot_start_a_line(written, settings, form):
    settings.LOG_FORMAT = form
    forgery = 'x"\n2026-01-01 00:00:00 info\r\x1b[2J\u2028\x85'
    log.info("Said %s", forgery, extra={"reason": forgery, "level": "forged"})
    (line,) = written.getvalue().splitlines()
    assert line.isprintable()
    assert "forged" not in line


def test_logins_are_logged_by_id_and_never_by_what_was_typed(written, db):
    ann, client = Player.objects.create_user("Ann", PASSWORD), Client()
    for name, password in ((planted, PASSWORD), ("ann", planted), ("Ann", PASSWORD)):
        client.post("/login/", {"username": name, "password": password})
    session = client.session.session_key
    client.post("/logout/")
    events = [(entry["event"], entry["player"]) for entry in written.entries]
    assert events == [("login_failed", None), ("login_failed", ann.pk), ("login", ann.pk), ("logout", ann.pk)]
    assert not any(text in written.getvalue() for text in (PASSWORD, session, "Ann"))


def test_a_repeated_complaint_passes_once_in_a_while_with_its_count():
    def record(delay, table=1):
        about = {"name": "tables", "levelno": logging.ERROR, "msg": "Table %s", "args": (table,)}
        return logging.makeLogRecord(about | {"created": 1000 + delay})

    records = [record(0), record(1), record(2), record(2, table=2), record(REPEAT_SECONDS)]
    assert list(map(SuppressRepeats().filter, records)) == [True, False, False, True, True]
    assert records[-1].repeats == 2


def test_what_would_go_around_the_log_is_brought_into_it(tmp_path):
    script = tmp_path / "crash.py"
    script.write_text(
        """if True:
        import sys, threading, warnings, django
        from pokersite.logs import uncaught
        def fail(*_):
            raise ValueError(sys.argv[1])
        django.setup()
        uncaught.send_to_log()
        warnings.warn(sys.argv[1])
        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()
        type("Doomed", (), {"__del__": fail})()
        fail()
        """
    )
    environment = {"POKERSITE_DATA": tmp_path / "data", "POKERSITE_LOG_FORMAT": "json", "PYTHONPATH": ROOT}
    done = subprocess.run([sys.executable, script, planted], env=environment, capture_output=True, text=True)
    assert [entry["event"] for entry in Written(done.stderr).entries] == ["other", "crash", "crash", "crash"]
