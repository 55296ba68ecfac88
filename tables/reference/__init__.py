"""The rules page and the odds calculator."""
