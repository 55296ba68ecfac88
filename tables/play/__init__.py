"""The write path, the log, timers, seeds and chat."""
