"""When a web process looks for cycles of garbage. Every table waits meanwhile, for over a second if Python goes through
all the objects of 10,000 sockets. Left alone it would do that often, although play makes next to no cycles.
"""

import gc
import sys
import threading
import time
from collections.abc import Sized
from typing import NoReturn

CHECK_SECONDS = 10
GROWTH = 1.5
BLOCKS_A_SOCKET = 400  # Of memory, with its share of a table.
# Play frees as many objects as it makes, so Python sees no reason to go through the new ones until they are very many.
MANY_SOCKETS, YOUNG_SECONDS = 1_000, 0.1
_NEVER = 2**31 - 1


def collect_only_after_growth(sockets: Sized) -> None:
    """From now on an object is looked at once when it is new, and then only if memory grows by more than the sockets
    explain.
    """
    gc.freeze()
    gc.set_threshold(gc.get_threshold()[0], _NEVER, _NEVER)
    threading.Thread(target=_watch, args=[sockets], name="garbage", daemon=True).start()


def _watch(sockets: Sized) -> NoReturn:
    at_start = without_sockets = sys.getallocatedblocks()
    earlier = 0
    while True:
        # Sockets that have just closed count too: they may not be freed yet, and their clients are about to come back.
        before_that, earlier = earlier, len(sockets)
        _wait(has_many_sockets=max(before_that, earlier) >= MANY_SOCKETS)
        if sys.getallocatedblocks() > GROWTH * (without_sockets + BLOCKS_A_SOCKET * max(len(sockets), earlier)):
            gc.collect()
            without_sockets = max(sys.getallocatedblocks() - BLOCKS_A_SOCKET * len(sockets), at_start)


def _wait(*, has_many_sockets: bool) -> None:
    until = time.monotonic() + CHECK_SECONDS
    while has_many_sockets and time.monotonic() < until:
        gc.collect(0)
        time.sleep(YOUNG_SECONDS)
    time.sleep(max(until - time.monotonic(), 0))
