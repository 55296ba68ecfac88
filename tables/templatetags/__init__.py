"""Template tags. A page uses one to show a part that belongs to a feature above its own."""
