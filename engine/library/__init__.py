"""The `Table` and `GAMES` that programs import from `engine`."""
