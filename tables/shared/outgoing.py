"""Requests from the worker to other services. The caller has checked the host against its own list."""

import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.client import HTTPConnection, HTTPSConnection

TIMEOUT_SECONDS = 5
THREADS_FOR_A_SERVICE = 4


@cache
def threads_for(service: str) -> ThreadPoolExecutor:
    """Each service has threads of its own, so that a slow one delays neither the tables' timers nor another service."""
    return ThreadPoolExecutor(THREADS_FOR_A_SERVICE, f"to {service}")


def connect(host: str) -> HTTPConnection:
    """This client follows no redirect and uses no proxy."""
    return HTTPSConnection(host, timeout=TIMEOUT_SECONDS, context=_tls())


@cache
def _tls() -> ssl.SSLContext:
    """Python from python.org on a Mac knows no certificate authorities, so certifi supplies them."""
    import certifi

    return ssl.create_default_context(cafile=certifi.where())
