"""What a player may know of someone at their table."""

from tables.access.hands import audiences
from tables.histories.queries.figures import Statistics
from tables.histories.queries.statistics import Results, summarise
from tables.models import Player, Result

# A house bot may have played millions of hands, and how anyone played lately matters most.
RECENT_HANDS = 1_000
SEARCHED_HANDS = 20_000


def recent_figures(subject: Player, viewer: Player, game: str) -> Statistics:
    """Over the subject's latest hands of this game that the viewer played or could have watched."""
    latest = Result.objects.filter(player=subject, at__isnull=False).order_by("-at").values("hand")[:SEARCHED_HANDS]
    seen = Result.objects.filter(player=subject, hand__in=latest, game=game, hand__audience__in=audiences(viewer))
    hands = list(seen.order_by("-at").values_list("hand", flat=True)[:RECENT_HANDS])
    return summarise(Results(Result.objects.filter(player=subject, hand__in=hands), [], 0))
