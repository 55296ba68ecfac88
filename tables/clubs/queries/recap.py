"""A night in a few lines of plain text, for the group's chat."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.amounts import format_chips
from tables.access.clubs import hands_for_recap
from tables.clubs.amounts import signed
from tables.clubs.dates import local_date
from tables.clubs.queries.members import member_names, merges_in
from tables.clubs.queries.nights import ranked_results
from tables.histories.queries.hands import played
from tables.models import ClubNight, ClubResult

MOST_RESULTS = 30


def recap(night: ClubNight) -> str:
    """Only its language depends on the reader. Names are as they were typed, so a sender must escape them."""
    results = list(ranked_results().filter(night=night))
    heading = [f"{night.club.name}: {night}", local_date(night.date, "long")]
    lines = [_result(result) for result in results[:MOST_RESULTS]]
    if more := len(results[MOST_RESULTS:]):
        lines.append(ngettext("%(count)d more played.", "%(count)d more played.", more) % {"count": more})
    return "\n\n".join("\n".join(part) for part in (heading, lines, list(_biggest_pot(night))) if part)


def _result(result: ClubResult) -> str:
    line = f"{f'{result.place}. ' if result.place else ''}{result.member.name}: {signed(result.net)}"
    knockouts = ngettext("%(count)s knockout", "%(count)s knockouts", result.knockouts) % {"count": result.knockouts}
    return f"{line} ({knockouts})" if result.knockouts else line


def _biggest_pot(night: ClubNight) -> Iterator[str]:
    """The hand is read as a spectator saw it, so it holds only the board and the cards that were shown."""
    row = hands_for_recap(night).filter(pot__gt=0).order_by("-pot", "pk").first()
    if row is None:
        return
    hand, names, merges = played(row, None), member_names(night.club), merges_in(night.club)
    members = night.club.members.exclude(player=None).values_list("player", "pk")
    by_player = {str(player): names[merges.get(member, member)] for player, member in members}
    players = [(by_player.get(player.id, player.name), player) for player in hand.players.values()]
    winners = ", ".join(name for name, player in players if player.won)
    pot = format_chips(row.pot, hand.decimals)
    yield _("The biggest pot was %(pot)s, and went to %(winners)s.") % {"pot": pot, "winners": winners}
    for board in hand.boards:
        yield _("The board was %(cards)s.") % {"cards": " ".join(board)}
    for name, player in players:
        if player.shown:
            yield _("%(name)s showed %(cards)s.") % {"name": name, "cards": " ".join(player.shown)}
