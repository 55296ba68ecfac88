"""Live play, measured from outside."""
