"""What the commands that run the site, or one role of it, have in common."""

import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings

from pokersite import environment
from pokersite.logs import strays
from pokersite.server import presence, schema, secret_key
from pokersite.server.errors import HostingError
from pokersite.server.servers import Servers, hang_up


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    parser.add_argument("--port", type=port_number, default=8000, help="0 picks a free one (default: %(default)s)")


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C or SIGTERM ends the block, and is no failure."""
    # A shell starts its background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    strays.catch()
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def joining(*, signs_sessions: bool) -> Iterator[None]:
    """Become one of the site's processes, on a database that is up to date."""
    schema.migrate()
    with presence.present(signs_sessions=signs_sessions):
        if signs_sessions:
            secret_key.warn_if_changed()
        hang_up()
        yield


@contextmanager
def as_one_role(*, signs_sessions: bool = False) -> Iterator[None]:
    """This very process is the role, so whatever supervises it signals the right one."""
    if environment.own_server("DATABASE_URL") and not environment.own_server("REDIS_URL"):
        raise HostingError("REDIS_URL must be set beside DATABASE_URL: the site's processes share one Redis too.")
    settings.LOG_FORMAT = settings.LOG_FORMAT or "json"
    with until_stopped(), Servers(settings.DATA_FOLDER), joining(signs_sessions=signs_sessions):
        yield
