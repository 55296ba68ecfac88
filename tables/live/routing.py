from typing import Any, cast

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from tables.live.consumer import TableConsumer
from tables.live.origin import SameOrigin

# Django's `path` is typed for views, which consumers are not.
_routes: list[Any] = [
    path("ws/v1/tables/<slug:key>/", cast(Any, TableConsumer.as_asgi())),
    re_path("", cast(Any, WebsocketDenier.as_asgi())),
]

application = SameOrigin(URLRouter(_routes))
