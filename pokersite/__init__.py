"""The Django project: settings, entry points, and the running of the services."""

import atexit
import gc
import platform

# This comes before the other imports, which would fail on Windows with a traceback.
if platform.system() == "Windows":
    raise SystemExit(
        "On Windows, the poker room runs in WSL. Run `wsl --install` in PowerShell as an administrator, restart, "
        "and then start it from the Ubuntu app. docs/first-night.md has each step."
    )

# The site makes few reference cycles. At Python's default threshold, looking for them takes a quarter of start-up.
gc.set_threshold(20_000, 10, 10)
atexit.register(gc.freeze)  # Python looks for them again as it exits, when the memory is about to go anyway.

from pokersite.celery import app as celery_app  # noqa: E402

__all__ = ["celery_app"]
