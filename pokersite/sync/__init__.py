"""`pokersite sync`: a client of the API, which runs on a player's computer and needs no site of its own."""
