"""Registration, the director, the cashier, deals and the clock."""
