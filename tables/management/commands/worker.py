from typing import Any

from django.core.management.base import BaseCommand

from pokersite.server import roles
from pokersite.server.startup import as_one_role


class Command(BaseCommand):
    help = "Run one worker: timeouts, deals, bots and blind levels. A site needs one, and may have any number."

    def handle(self, *args: Any, **options: Any) -> None:
        with as_one_role():
            self.stdout.write("The worker is running.")
            self.stdout.flush()
            roles.worker()
