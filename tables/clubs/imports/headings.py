"""The words that head the columns and rows of a group's own spreadsheet, as `sheets.heading` gives them."""

import re

# For each column of a long sheet. Where several are present, the earliest word counts.
_COLUMNS = {
    "date": "date gamedate nightdate sessiondate day datum fecha data when",
    "player": "player playername member membername players person who nickname spieler jugador joueur jogador "
    "name names nombre nom nome",
    "net": "net netprofit netresult netwinnings netamount profit profitloss pl pnl winloss wonlost gainloss updown "
    "result gain netto gewinn ergebnis neto resultado resultat lucro saldo",
    "buy_in": "totalbuyin totalbuyins totalin buyin buyins boughtin buyinamount in einsatz entrada cave",
    "cash_out": "cashout cashedout cashouts cashoutamount buyout out payout prize endingstack finalstack stack "
    "auszahlung salida",
    # With a buy-in beside it, this is a cash-out. Without one it is a net.
    "won": "winnings won amount",
    "rebuys": "rebuy rebuys addon addons",
    "place": "place finish position placing",
    "knockouts": "knockouts kos",
    "night": "night game session event",
    "title": "nightname gamename eventname name event",
}
COLUMNS = {name: words.split() for name, words in _COLUMNS.items()}

# A column or a row with such a heading sums up the others, or describes a night.
_NOT_RESULTS = (
    "sum summe gesamt net netto profit pl pnl balance check checksum diff difference discrepancy mean median max min "
    "best worst rank games nights sessions played gamesplayed nightsplayed count wins losses winrate stakes stake "
    "blinds buyin players numberofplayers host location venue game gametype notes note comments ytd alltime lifetime "
    "bigblind smallblind pot attendance ofplayers"
)
_NOT_RESULT_WORDS = set(_NOT_RESULTS.split())
_SUMS = ("total", "totals", "average", "avg", "sumof")
_SUM_ROW = re.compile("(grand|sub|night|game|session|season|running|overall)?(totals?|sum|summe|gesamt|average|avg)")


def is_sum(word: str) -> bool:
    """Stricter than `is_not_result`, because a player may be called "Totally Tilted"."""
    return bool(_SUM_ROW.fullmatch(word))


def is_not_result(word: str) -> bool:
    return word in _NOT_RESULT_WORDS or word.startswith(_SUMS) or word.endswith(_SUMS)
