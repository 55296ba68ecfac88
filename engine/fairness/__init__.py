"""The verifiable shuffle. docs/fair-deal.md is its specification."""
