"""How much a club can hold."""

from datetime import date

from engine.amounts import MAX_CHIPS

MAX_CLUBS_AN_OWNER = 100
MAX_MEMBERS = 2_000
MAX_NIGHTS = 20_000
MAX_RESULTS_A_NIGHT = 1_000
MAX_PAYMENTS = 100_000
MAX_SETUPS = 30
MAX_CENTS = 100 * MAX_CHIPS
FIRST_DATE, LAST_DATE = date(1970, 1, 1), date(2099, 12, 31)
