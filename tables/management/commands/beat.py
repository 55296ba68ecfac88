from typing import Any

from pokersite.server import roles
from pokersite.server.startup import as_one_role
from tables.management.base import UncheckedCommand


class Command(UncheckedCommand):
    help = "Run the beat, which prompts the workers four times a second. A site needs one; a spare does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        with as_one_role():
            self.stdout.write("The beat is running.")
            self.stdout.flush()
            roles.beat()
