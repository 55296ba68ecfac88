"""The Django project: settings, entry points, and the running of the services."""

import gc

from pokersite.celery import app as celery_app

__all__ = ["celery_app"]

# Play leaves few cycles. At Python's default, looking for them is a quarter of every process's start.
gc.set_threshold(20_000, 10, 10)
