"""Tells text that a programmer wrote from text that may have had data formatted into it.

Libraries build many messages with f-strings, so a log record's `msg` alone cannot be trusted. Text is safe to log if
the source file that the record or the traceback names has it as a string literal.
"""

import ast
from functools import lru_cache
from pathlib import Path


@lru_cache(maxsize=64)
def _literals(filename: str) -> frozenset[tuple[str, int]]:
    """Every string literal in a source file, with its line number."""
    try:
        tree = ast.parse(Path(filename).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return frozenset()
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return frozenset((node.value, node.lineno) for node in constants if isinstance(node.value, str))


def is_literal(text: str, filename: str, lines: range | None = None) -> bool:
    """Whether the file has the text as a string literal: on the given lines, or else anywhere."""
    return any(text == literal and (lines is None or line in lines) for literal, line in _literals(filename))
