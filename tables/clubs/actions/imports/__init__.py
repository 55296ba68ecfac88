"""Saving what was read from files, and undoing that."""
