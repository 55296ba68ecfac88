"""The start-up steps shared by the commands `serve`, `web`, `worker` and `beat`."""

import logging
import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings

from pokersite import environment
from pokersite.logs import uncaught
from pokersite.server import registry, schema, secret_key
from pokersite.server.errors import SetupError
from pokersite.server.servers import Servers, close_connections

log = logging.getLogger(__name__)


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    parser.add_argument("--port", type=port_number, default=8000, help="0 picks a free one (default: %(default)s)")


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C or SIGTERM ends the block without an error."""
    # A shell starts its background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    uncaught.send_to_log()
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def as_site_process(*, signs_sessions: bool) -> Iterator[None]:
    """Migrates the database, then registers this process as one of the site's."""
    schema.migrate()
    with registry.registered(signs_sessions=signs_sessions):
        if signs_sessions:
            secret_key.warn_if_changed()
        close_connections()
        yield


@contextmanager
def as_one_role(*, signs_sessions: bool = False) -> Iterator[None]:
    """Runs one role in this process and not in a child, so that a service manager's signals reach it."""
    if environment.external_url("DATABASE_URL") and not environment.external_url("REDIS_URL"):
        raise SetupError("REDIS_URL must be set beside DATABASE_URL: the site's processes share one Redis too.")
    settings.LOG_FORMAT = settings.LOG_FORMAT or "json"
    with until_stopped(), Servers(settings.DATA_FOLDER), as_site_process(signs_sessions=signs_sessions):
        log.info("%s", schema.which_site())
        yield
