"""What is logged and counted, and how. docs/operations.md describes both."""

import os

from pokersite.server.errors import HostingError

# Left empty, it is "json" for the commands `web`, `worker` and `beat`, and "text" for all others.
LOG_FORMAT = os.environ.get("POKERSITE_LOG_FORMAT", "").strip().lower()
if LOG_FORMAT not in ("", "json", "text"):
    raise HostingError(f"POKERSITE_LOG_FORMAT must be json or text, not {LOG_FORMAT!r}.")

METRICS_TOKEN = os.environ.get("POKERSITE_METRICS_TOKEN", "").strip()
if METRICS_TOKEN and len(METRICS_TOKEN) < 16:
    raise HostingError("POKERSITE_METRICS_TOKEN must be 16 or more characters. `openssl rand -hex 32` makes one.")

DEFAULT_EXCEPTION_REPORTER = "pokersite.logs.strays.DebugPage"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "pokersite.logs.output.Formatter"}},
    "filters": {
        "no_echo": {"()": "pokersite.logs.output.NoEcho"},
        "is_news": {"()": "pokersite.logs.output.IsNews"},
    },
    "handlers": {
        "stderr": {"class": "pokersite.logs.output.Handler", "formatter": "discreet", "filters": ["no_echo"]},
        "metrics": {"class": "pokersite.logs.counting.LogCounter"},
    },
    "root": {"handlers": ["stderr", "metrics"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"filters": ["is_news"]},
        "pokersite": {"level": "INFO"},
        "tables": {"level": "INFO"},
    },
}
