"""Tells whoever runs the site that its disk is full."""

from django.conf import settings

from pokersite import environment
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.programs import say
from tables.shared import disk


def _advice() -> str:
    return f"The disk that holds {environment.site_location()} is full. Free some space on it"


def refuse_full_disk(folder: DataFolder) -> None:
    if settings.HAS_PRIVATE_DATABASE and disk.lacks_room(folder.path):
        raise SetupError(f"{_advice()}, then start again.")


class DiskWarning:
    """Speaks once when the disk fills, and once when it has room again."""

    was_full = False

    def check(self) -> None:
        if disk.is_full() != self.was_full:
            self.was_full = not self.was_full
            say(f"{_advice()}, and the games go on by themselves." if self.was_full else "The disk has room again.")
