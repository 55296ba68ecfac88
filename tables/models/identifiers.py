"""Reading an id or a key from text."""

import re


def as_id(text: str) -> int | None:
    """Reads text as an id. A key has 16 characters, so it is never mistaken for one."""
    return int(text) if re.fullmatch("[0-9]{1,15}", text) else None


def as_key(text: str) -> str:
    """Reads a key from a key or a whole link. Returns an empty string if the text is neither."""
    found = re.search(r"(?:^|/)([a-z0-9]{16})(?:[/?#]|$)", text.strip().lower())
    return found[1] if found else ""
