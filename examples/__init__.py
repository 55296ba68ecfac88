"""Programs that use only what the docs make public."""
