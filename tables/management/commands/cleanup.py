from typing import Any

from tables.console.actions.cleanup import clean_up
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Close idle games, and clear stale guests and old chat. A running site does this every hour."

    def handle(self, *args: Any, **options: Any) -> None:
        cleared = ", ".join(f"{what} {count:,}" for what, count in clean_up().items() if count)
        self.stdout.write(f"Cleared: {cleared or 'nothing'}.")
