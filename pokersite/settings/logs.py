"""What is logged and counted, and how. docs/operations.md describes both."""

import os

from pokersite.server.errors import SetupError

# Left empty, it is "json" for the commands `web`, `worker` and `beat`, and "text" for all others.
LOG_FORMAT = os.environ.get("POKERSITE_LOG_FORMAT", "").strip().lower()
if LOG_FORMAT not in ("", "json", "text"):
    raise SetupError(f"POKERSITE_LOG_FORMAT must be json or text, not {LOG_FORMAT!r}.")

METRICS_TOKEN = os.environ.get("POKERSITE_METRICS_TOKEN", "").strip()
if METRICS_TOKEN and len(METRICS_TOKEN) < 16:
    raise SetupError("POKERSITE_METRICS_TOKEN must be 16 or more characters. `openssl rand -hex 32` makes one.")

DEFAULT_EXCEPTION_REPORTER = "pokersite.logs.debug_page.DebugPage"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "pokersite.logs.output.Formatter"}},
    "filters": {
        "suppress_repeats": {"()": "pokersite.logs.output.SuppressRepeats"},
        "skip_client_errors": {"()": "pokersite.logs.output.SkipClientErrors"},
    },
    "handlers": {
        "stderr": {"class": "pokersite.logs.output.Handler", "formatter": "safe", "filters": ["suppress_repeats"]},
        "metrics": {"class": "pokersite.logs.counting.LogCounter"},
    },
    "root": {"handlers": ["stderr", "metrics"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"filters": ["skip_client_errors"]},
        "pokersite": {"level": "INFO"},
        "tables": {"level": "INFO"},
    },
}
