"""Reading an online game's ledger as a club's night."""

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.ledger.queries.night import Night
from tables.ledger.queries.settlement import Settlement
from tables.models import Player, ResultLine


def player_lines(game: Night) -> list[ResultLine]:
    """Returns what settle-up gives each person, with a player's id in place of each member's.

    Someone who withdrew from a tournament has no result. A table's owner who did not play has one if there was a rake.
    """
    dues, lines = dict(game.dues), []
    for line in game.lines:
        if not line.is_bot and (line.run or not game.id.is_tournament):
            bought_in = max(line.bought_in + line.corrections - line.refunded, 0)
            place, knockouts = (line.run.place, line.run.knockouts) if line.run else (None, 0)
            lines.append(ResultLine(line.player, dues.pop(line.player, 0), bought_in, place, knockouts))
    return lines + [ResultLine(player, due) for player, due in dues.items() if due]


def has_results(game: Night) -> bool:
    """A game counts if it was played to its end, by at least two people."""
    was_played = game.id.is_tournament or game.hands > 0
    return game.status == "ended" and was_played and len(player_lines(game)) > 1


def keeping_refusal(settlement: Settlement, player: Player | None) -> Illegal | None:
    """Returns why the player cannot bring these games, which are settled together, into a club."""
    if not all(game.is_host(player) for game in settlement.nights):
        return Illegal("not_host", _("Only a host of the game can add it to a club."))
    if any(game.is_open for game in settlement.nights):
        return Illegal("still_playing", _("A game can be added to a club once it has ended."))
    if not any(map(has_results, settlement.nights)):
        return Illegal("no_results", _("This game has no results to keep."))
    if settlement.club_nights:
        return Illegal("in_a_club", _("This game is in a club already."))
    return None
