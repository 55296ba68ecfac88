"""Each hand's expected share of the pot. NumPy loads with the first calculation, not with this package."""

from engine.equity.many import score_many
from engine.equity.odds import MAX_TRIALS, Equity, equity

__all__ = ["MAX_TRIALS", "Equity", "equity", "score_many"]
