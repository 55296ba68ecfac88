"""Telling the words that a programmer wrote from data that was formatted into them."""

from collections.abc import Iterable
from types import FrameType


def is_literal(text: str, frames: Iterable[FrameType]) -> bool:
    """Whether the code in one of these frames spells the text out, in place or as a CONSTANT of its module."""
    for frame in frames:
        constants = [value for name, value in list(frame.f_globals.items()) if name.isupper()]
        if any(type(value) is str and value == text for value in (*frame.f_code.co_consts, *constants)):
            return True
    return False
