"""Transfers and wallets, each night's results, and settling up."""
