"""What a player may know of someone at their table."""

from django.db.models import Q

from tables.access.hands import audiences
from tables.histories.queries.figures import Statistics
from tables.histories.queries.results import Results
from tables.histories.queries.statistics import summarise, totals
from tables.models import Player, Result

# A house bot may have played millions of hands, and how anyone played lately matters most.
RECENT_HANDS = 1_000
SEARCHED_HANDS = 20_000


def recent_figures(subject: Player, viewer: Player, game: str) -> Statistics:
    """Over the subject's latest hands of this game that the viewer played or could have watched."""
    seen = Result.objects.filter(player=subject, at__isnull=False, game=game, audience__in=audiences(viewer))
    since = (
        Result.objects.filter(player=subject, at__isnull=False)
        .order_by("-at")
        .values_list("at", flat=True)[SEARCHED_HANDS:]
        .first()
    )
    hands = list(
        seen.filter(Q(at__gt=since) if since else Q()).order_by("-at").values_list("hand", flat=True)[:RECENT_HANDS]
    )
    return summarise(totals(Results(subject, Result.objects.filter(player=subject, hand__in=hands)), "position"))
