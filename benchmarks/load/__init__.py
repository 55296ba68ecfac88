"""Measures live play from the clients' side."""
