"""Counts log entries for the metrics."""

import logging

from pokersite.logs.entries import event_of
from tables.shared.metrics.recording import ERRORS, EVENTS


class LogCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        EVENTS.labels(event_of(record)).inc()
        if record.levelno >= logging.ERROR:
            ERRORS.inc()
