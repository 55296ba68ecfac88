"""Clubs: a group's members, nights, standings and running balance. Every amount is in cents."""
