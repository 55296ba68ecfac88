"""Reading a PHH file, and playing each of its hands to the finishing stacks."""

import io
import json
import warnings
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.engine.race import Contender, Work
from engine.__main__ import main


def ours(file: Path, _: Any) -> Work:
    """This is `python -m engine replay --json`, without starting an interpreter."""

    def replay_file() -> int:
        with redirect_stdout(io.StringIO()) as printed:
            main(["replay", "--json", str(file)])
        return sum(json.loads(line)["status"] == "finished" for line in printed.getvalue().splitlines())

    return replay_file


def pokerkit(file: Path, module: Any) -> Work:
    warnings.filterwarnings("ignore", module="pokerkit")

    def replay_file() -> int:
        with file.open("rb") as opened:
            return sum(not list(history)[-1].status for history in module.HandHistory.load_all(opened))

    return replay_file


def replayers(file: Path) -> list[Contender]:
    return [
        Contender("engine", "engine", partial(ours, file)),
        Contender("PokerKit", "pokerkit", partial(pokerkit, file)),
    ]
