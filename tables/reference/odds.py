"""Equity for the calculator. Each question gets a process of its own, so that none can hold up a table."""

import gettext
import hashlib
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from django.conf import settings
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from engine.equity import Equity
from engine.errors import Illegal, Malformed
from engine.language import separators
from tables.shared import redis_client
from tables.shared.languages import ENGLISH

MAX_SECONDS = 10
MAX_ASKERS = 4
PATIENCE_SECONDS = 2
KEEP_SECONDS = 3600

_askers = threading.BoundedSemaphore(MAX_ASKERS)
_calculating = threading.Lock()


class Question(TypedDict):
    game: str
    hands: list[str]
    board: str
    dead: str


def odds(question: Question) -> Equity:
    """Raises `Malformed` for a bad question, and `Illegal` if the calculator is busy or takes too long."""
    catalog = gettext.find("django", settings.BASE_DIR / "tables/locale", [to_locale(get_language() or ENGLISH)])
    text = json.dumps({"question": question, "catalog": catalog, "separators": separators()})
    key = f"odds:{hashlib.sha256(text.encode()).hexdigest()}"
    answer = redis_client.recall(key)
    if answer is None:
        with _turn():
            answer = _calculate(text)
        redis_client.remember(key, answer, KEEP_SECONDS)
    if "code" in answer:
        raise Malformed(answer["code"], answer["message"])
    return Equity(**answer)


@contextmanager
def _turn() -> Iterator[None]:
    """Runs one calculation at a time. A few more may wait briefly, and the rest are refused at once."""
    busy = Illegal("busy", _("The calculator is busy. Try again in a moment."))
    if not _askers.acquire(blocking=False):
        raise busy
    try:
        if not _calculating.acquire(timeout=PATIENCE_SECONDS):
            raise busy
        try:
            yield
        finally:
            _calculating.release()
    finally:
        _askers.release()


def _calculate(question: str) -> Any:
    try:
        process = subprocess.run(
            [sys.executable, "-m", "tables.reference.odds_process"],
            input=question.encode(),
            stdout=subprocess.PIPE,
            cwd=settings.BASE_DIR,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Otherwise NumPy would start a thread for each core.
            timeout=MAX_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        message = _("That took over %(most)s seconds. Try fewer hands or ranges.") % {"most": MAX_SECONDS}
        raise Illegal("too_slow", message) from None
    return json.loads(process.stdout)
