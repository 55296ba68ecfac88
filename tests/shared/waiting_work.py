from django.db import connection

from tables.waiting_work import tasks_with_work


def has_work(task):
    """Whether beat would send this task now."""
    connection.ensure_connection()
    return bool(tasks_with_work(connection.connection, [task.name]))
