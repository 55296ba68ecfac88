"""The figures on the admin's overview page. No query here gets slower as more hands are played."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, Sum

from tables.access.site import site_rules
from tables.console.queries.audit_runs import outcome
from tables.console.queries.counts import SiteCounts, site_counts
from tables.models import Account, AuditRun, Hand, SiteRules, Table
from tables.shared import clock
from tables.shared.metrics.processes import ProcessStats, process_stats
from tables.shared.notices import current_notice
from tables.shared.protocol import NoticeView

MOST_STOPPED = 20


@dataclass(frozen=True)
class Overview:
    process_stats: ProcessStats | None
    site_counts: SiteCounts
    live_tables: int  # A table is live if somebody is seated and something is due to happen.
    hands_last_hour: int
    rake: int  # This counts house tables only. A home game's rake is in that game's own money.
    stopped: list[Table]
    audit: AuditRun | None
    audit_outcome: str
    rules: SiteRules
    notice: NoticeView | None

    @property
    def open_tables(self) -> int:
        return sum(self.site_counts.open_tables.values())


def overview() -> Overview:
    an_hour_ago = clock.as_datetime(clock.now()) - timedelta(hours=1)
    tables = Table.objects.filter(is_closed=False)
    stopped = tables.filter(Q(is_halted=True) | Q(summary__paused=True) | Q(hold="paused")).defer("snapshot")
    rake = Account.objects.filter(kind=Account.Kind.RAKE, table__kind=Table.Kind.HOUSE).aggregate(chips=Sum("balance"))
    audit = AuditRun.objects.order_by("-pk").first()
    return Overview(
        process_stats=process_stats(),
        site_counts=site_counts(),
        live_tables=tables.filter(due_at__isnull=False, seated__gt=1).count(),
        hands_last_hour=Hand.objects.filter(ended_at__gte=an_hour_ago).count(),
        rake=rake["chips"] or 0,
        stopped=list(stopped.order_by("-is_halted", "-pk")[:MOST_STOPPED]),
        audit=audit,
        audit_outcome=outcome(audit) if audit else "",
        rules=site_rules(),
        notice=current_notice(),
    )
