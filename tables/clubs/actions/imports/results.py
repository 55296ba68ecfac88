"""An imported night's results, which follow from its sources unless a host has corrected them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tables.clubs.actions.nights import replace_results, result_rows
from tables.clubs.queries.members import merges_in
from tables.models import ClubNight, Member, NightSource, ResultLine

Kind = NightSource.Kind

# A ledger in cents has stacks a hundred times those of its log. Buy-ins and stacks in one unit never differ this much.
OTHER_UNIT = 20


def results_from(sources: Sequence[NightSource]) -> list[ResultLine]:
    """Logs add up. Otherwise one source counts: the most trusted kind, and of that the fullest and then the latest."""
    logs = [source for source in sources if source.kind == Kind.LOG]
    if len(logs) == len(sources):
        return [line for source in logs for line in lines_of(source)]
    best = max(sources, key=lambda source: (-Kind.values.index(source.kind), len(source.keys), source.pk))
    lines = lines_of(best)
    is_in_cents = best.kind == Kind.LEDGER and any(best.usual_stack > OTHER_UNIT * log.usual_stack for log in logs)
    if is_in_cents and not any(line.net % 100 for line in lines):
        return [
            line._replace(net=line.net // 100, bought_in=line.bought_in and line.bought_in // 100) for line in lines
        ]
    return lines


def lines_of(source: NightSource) -> list[ResultLine]:
    return [ResultLine(**line) for line in source.lines]


def nets_of(lines: Iterable[ResultLine], merges: Mapping[int, int]) -> frozenset[tuple[int, int]]:
    """Who won or lost what. It is equal for two records of one night."""
    nets: Counter[int] = Counter()
    for line in lines:
        nets[merges.get(line.member, line.member)] += line.net
    return frozenset((member, net) for member, net in nets.items() if net)


def follow_sources(night: ClubNight, before: Sequence[NightSource], after: Sequence[NightSource], by: Member) -> bool:
    """Gives the night the results of its new sources. Returns False, and leaves it, if a host has made it their own."""
    recorded = {row.line for row in result_rows(night.pk, results_from(before), merges_in(night.club))}
    if night.kind != ClubNight.Kind.IMPORTED or recorded != {row.line for row in night.results.all()}:
        return False
    lines = results_from(after)
    if night.in_balance and sum(line.net for line in lines) != 0:
        night.in_balance = False
        night.save(update_fields=["in_balance"])
    replace_results(night, lines, by)
    return True
