"""The site's settings, except that whatever it sends to another service reaches the run's mock on loopback."""

import os
from http.client import HTTPConnection

from pokersite.settings import *  # noqa: F403
from tables.shared import outgoing

outgoing.connect = lambda host: HTTPConnection("127.0.0.1", int(os.environ["CHAT_PORT"]), outgoing.TIMEOUT_SECONDS)
