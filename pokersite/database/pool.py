"""Each process's pool of connections."""

from psycopg_pool import ConnectionPool


def _try_again(pool: ConnectionPool) -> None:
    """After a failed reconnection the pool tries again only for a new request. Every thread may be waiting already."""
    if pool.get_stats()["requests_waiting"]:
        pool.check()


# The short reconnect_timeout restarts the pool's retries, whose pauses would otherwise keep growing.
OPTIONS = {"min_size": 1, "max_size": 20, "timeout": 10, "reconnect_timeout": 0.2, "reconnect_failed": _try_again}

# With these, each end notices within ten seconds that the other's machine has gone. By default that takes two hours,
# while a thread waits for its answer, or Postgres keeps a table locked for a transaction that will never end.
CLIENT_TIMEOUTS = {
    "keepalives_idle": 4,
    "keepalives_interval": 1,
    "keepalives_count": 6,
    "tcp_user_timeout": 10_000,
}
SERVER_TIMEOUTS = (
    "SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 6; "
    "SET tcp_user_timeout = 10000"
)
