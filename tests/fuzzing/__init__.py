"""Whatever a parser is given, it gives a result or a clear refusal, within caps on CPU time and memory."""
