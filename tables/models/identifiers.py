"""Reading an id or a key from text."""

import re


def as_id(text: str) -> int | None:
    """A key has 16 characters, so it is never taken for one."""
    return int(text) if re.fullmatch("[0-9]{1,15}", text) else None


def as_key(text: str) -> str:
    """From a key or a whole link. Empty if it could be neither."""
    found = re.search(r"(?:^|/)([a-z0-9]{16})(?:[/?#]|$)", text.strip().lower())
    return found[1] if found else ""
