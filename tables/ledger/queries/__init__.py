"""Reading the ledger.

A night is a cash table or a tournament. Its amounts are in cents, hundredths of what a game writes as 1, so that
nights with different decimals add up.
"""
