"""The operator's console. No page of it shows a game's link, or a card that was not shown at the table."""

from tables.admin import hands, house, ledger, players, records, structures, tables, tournaments
from tables.admin.site import site

__all__ = ["hands", "house", "ledger", "players", "records", "site", "structures", "tables", "tournaments"]
