"""Answers one question of the odds calculator, from standard input. It loads no Django, and gives way to the site."""

import json
import os
import sys
from dataclasses import asdict

from engine.equity import equity
from engine.errors import PokerError

if __name__ == "__main__":
    os.nice(5)
    try:
        answer = asdict(equity(**json.load(sys.stdin)))
    except PokerError as refusal:
        answer = {"code": refusal.code, "message": refusal.message}
    json.dump(answer, sys.stdout)
