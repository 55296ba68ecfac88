"""Answers one question for the odds calculator, from standard input. It runs at low priority and does not
load Django, so the question comes with the catalog and the separators in which to word a refusal.
"""

import json
import os
import sys
from dataclasses import asdict
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from engine import language
from engine.equity import equity
from engine.errors import PokerError

if __name__ == "__main__":
    os.nice(5)
    asked = json.load(sys.stdin)
    words = GNUTranslations(BytesIO(Path(asked["catalog"]).read_bytes())) if asked["catalog"] else NullTranslations()
    language.use(language.Language(words.gettext, words.ngettext, lambda: asked["separators"]))
    try:
        answer = asdict(equity(**asked["question"]))
    except PokerError as refusal:
        answer = {"code": refusal.code, "message": refusal.message}
    json.dump(answer, sys.stdout)
