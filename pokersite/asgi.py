"""The web application: static files and Django over HTTP, and the tables' sockets."""

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from pokersite.middleware import BodyLimit
from pokersite.static import with_static_files
from tables.shared.metrics import sharing

http = with_static_files(get_asgi_application())

from tables import socket_urls  # noqa: E402 - these import models, which are ready only now.
from tables.live import long_polls  # noqa: E402

sharing.start("web")

application = ProtocolTypeRouter({"http": BodyLimit(long_polls.LongPolls(http)), "websocket": socket_urls.application})
