"""Hosts who use their clubs while things break. Like people, they send a form again if it got no answer."""

import math
import random
import re
import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any, TypeVar

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import DatabaseError, connection, transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone

from benchmarks.people import Guest, guests
from engine.table import Settings, commands
from tables.clubs.actions import roster, setups, webhooks
from tables.clubs.actions.clubs import found_club
from tables.clubs.forms.imports import ReviewForm
from tables.clubs.queries.import_review import review_of
from tables.home_games.actions.simulation import play_out
from tables.models import Club, ClubNight, Import, Member
from tables.play.write_path import perform
from tests.clubs.imports import logs

Result = TypeVar("Result")

IMPORTED_HANDS = 30
NOTICE = timedelta(seconds=5)
RETRY_SECONDS = 0.3
STUCK_SECONDS = 120  # An evening that takes longer is given up, and what it lacks counts as lost.


@dataclass
class Evening:
    """One club, and what the site told its host that it had done."""

    club: Club
    people: list[Guest]
    members: list[int]
    setup: int
    webhook: str
    is_scheduled: bool = False
    is_played: bool = False
    is_imported: bool = False
    imports_given_up: int = 0
    payments: list[int] = field(default_factory=list)  # In cents. Each has another amount.


class Hosts:
    def __init__(self, ports: list[int], seed: int) -> None:
        self.ports, self.rng = ports, random.Random(f"hosts {seed}")
        self.evenings: list[Evening] = []
        self.is_last, self._give_up_at = False, math.inf
        untyped: Any = logs
        self._log = untyped.as_csv(untyped.rows_of(untyped.played_log(IMPORTED_HANDS, seed)[0]))

    def hold_evenings(self) -> None:
        """Each evening has a new club and host, so that no rate limit is reached."""
        while not (self.is_last and self.evenings):
            self._give_up_at = time.monotonic() + STUCK_SECONDS
            evening = self._until(_found_club)
            self.evenings.append(evening)
            with suppress(TimeoutError):
                self._hold(evening)

    def _hold(self, evening: Evening) -> None:
        club, online, in_person = evening.club, {"setup": evening.setup, "once": "a"}, {"place": "Here", "once": "b"}
        self._until(lambda: self._post(evening, "calendar/new/", _starting_in(timedelta(hours=12)) | in_person))
        self._until(lambda: self._post(evening, "calendar/new/", _starting_in(NOTICE) | online))
        evening.is_scheduled = evening.is_imported = True
        while not self._import(evening):
            evening.imports_given_up += 1
        night = self._paying_until(evening, club.nights.filter(kind=ClubNight.Kind.ONLINE).first)
        evening.is_played = self._until(lambda: _play(night, evening.people, self.rng))
        self._paying_until(evening, club.nights.filter(pk=night.pk, is_final=True).exists)

    def _import(self, evening: Evening) -> bool:
        """Returns False if the site says that it gave up on the file, as it does after three interrupted tries."""
        self._until(lambda: self._post(evening, "imports/", {"files": ContentFile(self._log, "log.csv")}))
        batch = self._paying_until(evening, evening.club.imports.filter(stage=Import.Stage.REVIEW).last)
        (form,) = self._until(lambda: [ReviewForm(None, review_of(batch))])
        answers = {each.name: each.initial or "" for each in form}
        self._until(lambda: self._post(evening, f"imports/{batch.pk}/", answers))
        self._paying_until(evening, evening.club.imports.filter(pk=batch.pk, stage=Import.Stage.DONE).exists)
        return self._until(lambda: [not batch.files.filter(is_refused=True).exists()])[0]

    def _paying_until(self, evening: Evening, condition: Callable[[], Result | None]) -> Result:
        while True:
            self._pay(evening)
            if result := self._until(lambda: [condition()])[0]:
                return result

    def _pay(self, evening: Evening) -> None:
        page = self._until(lambda: self._request(evening, "GET", "balance/", HTTPStatus.OK))
        (last_seen, *_), amount = re.findall(r'name="last_seen" value="(\d+)"', page), len(evening.payments) + 1
        payer, payee = evening.members
        payment = {"payer": payer, "payee": payee, "amount": amount, "last_seen": last_seen}
        self._until(lambda: self._post(evening, "payments/", payment))
        evening.payments.append(100 * amount)
        time.sleep(RETRY_SECONDS)

    def _until(self, attempt: Callable[[], Result | None]) -> Result:
        while time.monotonic() < self._give_up_at:
            with suppress(OSError, HTTPException, DatabaseError), closing(connection):
                if result := attempt():
                    return result
            time.sleep(RETRY_SECONDS)
        raise TimeoutError

    def _post(self, evening: Evening, path: str, fields: dict[str, Any]) -> str | None:
        return self._request(evening, "POST", path, HTTPStatus.FOUND, encode_multipart(BOUNDARY, fields))

    def _request(self, evening: Evening, method: str, path: str, wanted: int, body: bytes = b"") -> str | None:
        token, host = "0" * 32, evening.people[0]
        cookies = f"{host.cookie}; {settings.CSRF_COOKIE_NAME}={token}"
        headers = host.headers | {"Cookie": cookies, "X-CSRFToken": token, "Content-Type": MULTIPART_CONTENT}
        with closing(HTTPConnection("127.0.0.1", self.rng.choice(self.ports), timeout=5)) as web:
            web.request(method, f"{evening.club.get_absolute_url()}{path}", body, headers)
            response = web.getresponse()
            return response.read().decode() or response.reason if response.status == wanted else None


@transaction.atomic
def _found_club() -> Evening:
    people, webhook = guests(2), secrets.token_hex(8)
    owner = found_club(people[0].player, "Club")
    members = roster.members_of_players(owner.club, [each.player.pk for each in people], Member.Status.CURRENT)
    setup = setups.save_setup(owner, "Usual", Settings(free_entry=True, manual=True))
    webhooks.connect_chat(owner, f"https://discord.com/api/webhooks/1/{webhook}")  # settings.py leads it to the mock.
    return Evening(owner.club, people, [member.pk for member in members.values()], setup.pk, webhook)


def _starting_in(wait: timedelta) -> dict[str, Any]:
    start = timezone.now() + wait
    return {"day": f"{start:%Y-%m-%d}", "time": f"{start:%H:%M:%S}", "repeat": "never"}


@transaction.atomic
def _play(night: ClubNight, people: list[Guest], rng: random.Random) -> bool:
    """Plays one hand and ends the game, so that the worker has results to record."""
    assert night.table_id
    if ClubNight.objects.filter(pk=night.pk, table__is_closed=False).exists():
        for guest in people:
            perform(night.table_id, commands.Sit(guest.player.person, 1_000))
        perform(night.table_id, commands.Deal())
        perform(night.table_id, commands.EndGame(None))
        play_out(night.table_id, rng)
    return True
