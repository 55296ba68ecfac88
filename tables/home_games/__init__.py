"""Opening and hosting a cash table, and the lobby."""
