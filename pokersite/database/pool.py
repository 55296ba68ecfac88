"""Each process's pool of connections."""

from psycopg_pool import ConnectionPool


def _try_again(pool: ConnectionPool) -> None:
    """A pool that has given up connects again only for a new request, and every thread may be waiting already."""
    if pool.get_stats()["requests_waiting"]:
        pool.check()


# Giving up early, and starting over, keeps the pool from backing off for longer and longer.
OPTIONS = {"min_size": 2, "max_size": 20, "timeout": 10, "reconnect_timeout": 2, "reconnect_failed": _try_again}
