"""A guest who has lost their cookie asks for their place in a game, and a host confirms it."""
