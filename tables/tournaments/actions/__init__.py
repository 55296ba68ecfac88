"""Running tournaments. Every write locks the tournament first, then its tables, then accounts."""
