"""How long a newcomer waits for a seat on a slow connection."""
