"""The error page that POKERSITE_DEBUG turns on."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.debug import ExceptionReporter

from pokersite.logs import failures


class DebugPage(ExceptionReporter):
    """Shows only the stack. Django's own page would show every local variable, including the deck, to a player."""

    def get_traceback_text(self) -> str:  # type: ignore[override]
        return "\n".join(failures.as_lines(failures.describe(self.exc_value))) if self.exc_value else ""

    def get_traceback_html(self) -> SafeString:
        page = "<!doctype html><title>Server error</title><h1>Server error</h1><pre>{}</pre>"
        return format_html(page, self.get_traceback_text())
