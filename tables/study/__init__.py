"""Getting better: sessions, reviews, practice, notes on players and bookmarks."""
