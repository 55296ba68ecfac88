"""Each process's pool of connections."""

from psycopg_pool import ConnectionPool


def _try_again(pool: ConnectionPool) -> None:
    """After a failed reconnection the pool tries again only for a new request. Every thread may be waiting already."""
    if pool.get_stats()["requests_waiting"]:
        pool.check()


# The short reconnect_timeout restarts the pool's retries, whose pauses would otherwise keep growing.
OPTIONS = {"min_size": 2, "max_size": 20, "timeout": 10, "reconnect_timeout": 2, "reconnect_failed": _try_again}
