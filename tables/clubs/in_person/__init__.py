"""The state of a night in person, worked out from its steps. Nothing here reads or writes the database."""
