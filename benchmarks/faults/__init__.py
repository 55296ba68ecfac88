"""Play goes on while things break, and then what the clients saw is held against the database."""
