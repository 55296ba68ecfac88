from typing import Any

from tables.management.base import UncheckedCommand
from tables.models import PackedHand
from tables.play.log_packing import pack_batch


class Command(UncheckedCommand):
    help = "Compress the logs of all old hands now. A running site does this by itself, a little at a time."

    def handle(self, *args: Any, **options: Any) -> None:
        before = PackedHand.objects.count()
        while pack_batch(wait=True):
            pass
        self.stdout.write(f"Hands packed: {PackedHand.objects.count() - before:,}.")
