"""The web application: static files and Django over HTTP, and the tables' sockets."""

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from pokersite.middleware import BodyLimit
from pokersite.static import with_static_files
from tables.shared.metrics import sharing

http = with_static_files(get_asgi_application())

from tables.live import long_polls, routing  # noqa: E402 - they import models, which are ready only now.

sharing.start("web")

application = ProtocolTypeRouter({"http": BodyLimit(long_polls.LongPolls(http)), "websocket": routing.application})
