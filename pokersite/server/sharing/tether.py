"""Runs a program that ends when its standard input closes: `python tether.py PROGRAM ARGUMENT...`.

A tunnel must not outlive the supervisor, however that dies, or it would publish whatever next listens on the port.
The caller makes this process the leader of a process group. This file is run by its path, so it imports no Django.
"""

import os
import signal
import sys
import time

GRACE_SECONDS = 3


def end_group_when_input_closes() -> None:
    os.closerange(1, 1024)  # This process must not keep the program's output or the lock on its pid file open.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.read(0, 1)
    os.killpg(0, signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    if os.getpgrp() != os.getpid():
        sys.exit(__doc__)
    if not os.fork():
        end_group_when_input_closes()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.execv(sys.argv[1], sys.argv[1:])
