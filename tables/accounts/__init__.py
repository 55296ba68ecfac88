"""Guests, passwords, devices, tokens and personal data."""
