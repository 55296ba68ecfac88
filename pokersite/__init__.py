"""The Django project: settings, entry points, and the running of the services."""

import gc

from pokersite.celery import app as celery_app

__all__ = ["celery_app"]

# The site makes few reference cycles. At Python's default threshold, looking for them takes a quarter of start-up.
gc.set_threshold(20_000, 10, 10)
