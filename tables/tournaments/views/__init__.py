"""Opening a tournament, following it, and taking part."""
