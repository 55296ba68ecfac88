import select
from typing import Any

from django.db.backends.postgresql import base

from pokersite.database.pool import SERVER_TIMEOUTS


def is_closed_by_server(connection: Any) -> bool:
    """An idle connection has something to read only when the server has closed it."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))


class DatabaseWrapper(base.DatabaseWrapper):
    """Skips pooled connections that a restart has broken.

    CONN_HEALTH_CHECKS would cost a round trip at every checkout, and back off for seconds after each broken one.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and is_closed_by_server(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def _configure_connection(self, connection: Any) -> bool:
        connection.execute(SERVER_TIMEOUTS)
        return bool(super()._configure_connection(connection))  # type: ignore[misc]
