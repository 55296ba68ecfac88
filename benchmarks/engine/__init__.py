"""Compares the engine's speed with other poker libraries': `python -m benchmarks.engine`."""
