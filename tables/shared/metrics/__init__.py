"""What the site counts. `recording` counts in memory, and `sharing` adds up every process's counts in Redis."""

from tables.shared.metrics.recording import ACTION_SECONDS, CONFLICTS, committed, socket_closed, socket_opened

__all__ = ["ACTION_SECONDS", "CONFLICTS", "committed", "socket_closed", "socket_opened"]
