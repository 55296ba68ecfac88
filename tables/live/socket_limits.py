"""How many sockets one address or one player may hold. Each process counts its own, so refusing costs nothing."""

from collections import Counter

from django.conf import settings

from engine.errors import Illegal
from tables.shared import throttles

SOCKETS_A_PERSON = 20  # This is multiplied by the number of people who may share an address.
SOCKETS_A_PLAYER = 200  # A program may play many tables.

_held: Counter[str] = Counter()


class SocketQuota:
    """Counts one socket against its address's and its player's limits. Going over a limit raises `Illegal`."""

    def __init__(self) -> None:
        self._mine: list[str] = []

    def take_for_address(self, address: str) -> None:
        throttles.CONNECTIONS.spend_here(address)
        self._take(throttles.network_of(address), SOCKETS_A_PERSON * settings.CROWD)

    def take_for_player(self, player_id: int) -> None:
        self._take(f"player {player_id}", SOCKETS_A_PLAYER)

    def give_up(self) -> None:
        while self._mine:
            holder = self._mine.pop()
            _held[holder] -= 1
            if not _held[holder]:
                del _held[holder]

    def _take(self, holder: str, most: int) -> None:
        if _held[holder] >= most:
            raise Illegal("rate_limited", f"At most {most:,} sockets at once.", maximum=most)  # English: unsent
        _held[holder] += 1
        self._mine.append(holder)
