from typing import Any

from django.core.management.base import BaseCommand

from tables.console.actions.cleanup import clean_up


class Command(BaseCommand):
    help = "Close idle games, and clear stale guests and old chat. A running site does this every hour."

    def handle(self, *args: Any, **options: Any) -> None:
        cleared = ", ".join(f"{what} {count:,}" for what, count in clean_up().items() if count)
        self.stdout.write(f"Cleared: {cleared or 'nothing'}.")
