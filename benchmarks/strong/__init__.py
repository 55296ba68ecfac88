"""The strong bot against the normal one and against simple scripts."""
