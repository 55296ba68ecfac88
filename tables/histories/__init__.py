"""Finding hands, the replayer, exports and statistics."""
