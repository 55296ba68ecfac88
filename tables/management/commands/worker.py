from typing import Any

from pokersite.server import roles
from pokersite.server.startup import as_one_role
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Run one worker: timeouts, deals, bots and blind levels. A site needs one, and may have any number."

    def handle(self, *args: Any, **options: Any) -> None:
        with as_one_role():
            self.stdout.write("The worker is running.")
            self.stdout.flush()
            roles.worker()
