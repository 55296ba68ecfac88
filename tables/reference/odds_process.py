"""Answers one question for the odds calculator, from standard input. It runs at low priority and does not
load Django.
"""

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
