"""When Python looks for cycles of garbage. Every table waits meanwhile, and the more sockets there are, the longer."""

import gc
import sys
import threading
import time
from typing import NoReturn

CHECK_SECONDS = 10
GROWTH = 1.5
_NEVER = 2**31 - 1


def collect_only_after_growth() -> None:
    """Python would go through every object whenever enough of them have grown old, which steady play keeps
    causing, although nearly all are freed without it. Young objects are still collected as usual.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    threading.Thread(target=_watch, name="garbage", daemon=True).start()


def _watch() -> NoReturn:
    least = sys.getallocatedblocks()
    while True:
        time.sleep(CHECK_SECONDS)
        if sys.getallocatedblocks() > GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
