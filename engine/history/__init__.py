"""Hand histories: reading PHH files, and turning a hand's events into exports, replays and statistics."""
