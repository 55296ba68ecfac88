"""Reading a player's hands from a site's API."""

import json
import re
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

import certifi

from pokersite.server.errors import SetupError

PAGE_SIZE = 200
TIMEOUT_SECONDS = 30
MAX_ANSWER_BYTES = 50 << 20

# A hand, or the notice that stands in its place, up to the blank lines that end it.
_ENTRY = re.compile(r"^(?:PokerStars [^#\n]*#|# Hand )([0-9]+)\b.*?\n\n\n\n", re.MULTILINE | re.DOTALL)


class Unavailable(SetupError):
    """The site may answer later."""


class StrangeAnswer(Unavailable):
    """Something else answered. Either the address is wrong, or a proxy is answering for a site that is down."""


class Hand(NamedTuple):
    """A site that is restored from a backup uses some ids again, so the time is part of what names a hand."""

    id: int
    started_at: str


class Page(NamedTuple):
    hands: list[Hand]
    cursor: str
    is_last: bool


class Site:
    def __init__(self, origin: str, token: str) -> None:
        self.url, self._token = origin, token
        tls = ssl.create_default_context()
        tls.load_verify_locations(certifi.where())  # Python from python.org on a Mac knows no authorities.
        self._opener = build_opener(_NoRedirects, HTTPSHandler(context=tls))

    def player(self) -> tuple[str, str]:
        """The id and name of the token's owner."""
        with suppress(ValueError, LookupError, TypeError):
            me = json.loads(self._get("me/"))
            return str(me["id"]), str(me["name"])
        raise self._strange()

    def hands_after(self, cursor: str | None) -> Page:
        """The player's next hands, oldest first. Only the cursor is taken from the answer's link, so the token goes to
        no other address.
        """
        start = {"cursor": cursor} if cursor else {"order": "oldest"}
        with suppress(ValueError, LookupError, TypeError):
            page = json.loads(self._get("hands/", player="me", page_size=PAGE_SIZE, **start))
            hands = [Hand(int(hand["id"]), str(hand["started_at"])) for hand in page["results"]]
            return Page(hands, parse_qs(urlsplit(page["poll"]).query)["cursor"][0], page["next"] is None)
        raise self._strange()

    def entries(self, hands: Sequence[Hand]) -> list[str]:
        """Each hand in PokerStars' format, or else a line that starts with # and says why it cannot be."""
        with suppress(ValueError, LookupError):
            ids = ",".join(str(hand.id) for hand in hands)
            text = self._get("hands/export/", format="pokerstars", ids=ids).decode()
            by_id = {int(entry[1]): entry[0] for entry in _ENTRY.finditer(text)}
            return [by_id[hand.id] for hand in hands]
        raise Unavailable(f"{self.url} sent only some of the hands that it listed.")

    def _get(self, path: str, **query: Any) -> bytes:
        url = f"{self.url}/api/v1/{path}?{urlencode(query)}"
        while True:
            try:
                request = Request(url, headers={"Authorization": f"Bearer {self._token}"})
                with self._opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                    return bytes(response.read(MAX_ANSWER_BYTES))
            except HTTPError as refusal:
                with refusal:
                    wait = refusal.headers.get("Retry-After", "")
                    if refusal.code != 429 or not wait.isdecimal():
                        raise self._failure(refusal) from None
                time.sleep(min(max(int(wait), 1), 60))
            except (OSError, HTTPException) as error:
                raise Unavailable(f"Cannot reach {self.url}: {getattr(error, 'reason', error)}.") from None

    def _failure(self, refusal: HTTPError) -> SetupError:
        if refusal.code == 401:
            return SetupError(f"{self.url} refuses this token. Make a new one there, under Account → API tokens.")
        if refusal.code >= 500 or refusal.code == 429:
            return Unavailable(f"{self.url} is not working: it answers with status {refusal.code}.")
        if elsewhere := refusal.headers.get("Location"):
            return StrangeAnswer(f"{self.url} redirects to {elsewhere!r}. If that is the site, give that address.")
        return self._strange(f" (status {refusal.code})")

    def _strange(self, detail: str = "") -> StrangeAnswer:
        return StrangeAnswer(f"{self.url} does not answer as a Pokersite does{detail}.")


class _NoRedirects(HTTPRedirectHandler):
    """urllib would send the token on to wherever a redirect led."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


def origin_of(url: str) -> str:
    """Any page of the site will do as its address."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        is_plain = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) and parts.port != 0
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            return f"{parts.scheme}://{parts.netloc.encode('idna').decode()}"
    raise SetupError("URL must be the site's address, such as https://poker.example.com or http://127.0.0.1:8000.")
