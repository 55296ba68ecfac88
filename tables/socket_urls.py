"""The addresses of the site's sockets."""

from typing import Any, cast

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from tables.claims.topics import claim_topics
from tables.clubs.topics import in_person_topics, television_topics
from tables.home_games.topics import lobby_topics
from tables.ledger.topics import ledger_topics
from tables.ledger.urls import LEDGERS
from tables.live.consumer import TableConsumer
from tables.live.origin import SameOrigin
from tables.live.topic_socket import Finder, topic_socket
from tables.tournaments.topics import tournament_topics


def _changes(page: str, find: Finder, **arguments: object) -> Any:
    """These are internal to the site's own pages. Each address ends with that of the page which it keeps up to date."""
    return path(f"ws/changes/{page}", cast(Any, topic_socket), {"find": find, **arguments})


# Django's `path` is typed for views, which consumers are not.
routes: list[Any] = [
    path("ws/v1/tables/<slug:key>/", cast(Any, TableConsumer.as_asgi()), {"protocol": 1}),
    path("ws/v2/tables/<slug:key>/", cast(Any, TableConsumer.as_asgi()), {"protocol": 2}),
    _changes("lobby/", lobby_topics),
    _changes("tournaments/<slug:key>/", tournament_topics),
    _changes("c/<slug:key>/nights/<int:night_id>/play/", in_person_topics),
    _changes("clock/<slug:clock_key>/", television_topics),
    _changes("claims/<night:night_id>/", claim_topics),
    *(_changes(page, ledger_topics, find_night=find_night) for page, _, find_night in LEDGERS),
]

application = SameOrigin(URLRouter([*routes, re_path("", cast(Any, WebsocketDenier.as_asgi()))]))
