"""Whose line each player's results go on, once hosts have merged some."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.table import Person
from tables.ledger.queries.night import EntryResult, Line, Night
from tables.models import Merge, NightId, Player
from tables.models.settling import combined_with

_AMOUNTS = ("bought_in", "corrections", "cashed_out", "on_table", "pending", "refunded", "prize", "bounties")


class Merges:
    """The merges of one settle-up, oldest first. Each puts its two players, and all who share a line with either, on
    its target's line. So any order of merges and undoings gives every player exactly one line.
    """

    def __init__(self, rows: Iterable[Merge] = ()) -> None:
        self.rows = list(rows)  # This includes merges that were undone.
        self._holders: dict[int, int] = {}
        self._names: dict[int, str] = {}
        for row in self.rows:
            if row.undone_by_id is None:
                keeps_name = row.is_claim and not row.source.erased_at
                name = self.name_of(row.source if keeps_name else row.target)
                joined = {self.holder_of(row.source_id), self.holder_of(row.target_id)}
                sharing = [player for player, holder in self._holders.items() if holder in joined]
                self._holders |= dict.fromkeys([*sharing, *joined], row.target_id)
                self._names[row.target_id] = row.target.username if row.target.erased_at else name

    def holder_of(self, player: int) -> int:
        """Returns the player whose line has this player's results."""
        return self._holders.get(player, player)

    def name_of(self, player: Player) -> str:
        """Returns the name on the line that has this player's results."""
        return self.line_name(player.pk, player.username)

    def person(self, player: Player) -> Person:
        """Returns the player as their seat shows them. Whoever holds a line goes by its name."""
        return Person(str(player.pk), self.name_of(player)) if self.holder_of(player.pk) == player.pk else player.person

    def line_name(self, player: int, username: str) -> str:
        return self._names.get(self.holder_of(player), username)

    def apply(self, night: Night) -> Night:
        if not self._holders:
            return night
        parts = defaultdict(list)
        for line in night.lines:
            parts[self.holder_of(line.player)].append(line)
        lines = [_joined(holder, self.line_name(holder, each[0].name), each) for holder, each in parts.items()]
        rake_to = self.holder_of(night.owner.pk) if night.owner else None
        return replace(night, lines=sorted(lines, key=night.rank_of), rake_to=rake_to)


def merges_covering(nights: Collection[NightId]) -> list[Merge]:
    """Most nights have none, and a join with four players is slow to say so."""
    rows = Merge.objects.filter(Merge.among(nights)).prefetch_related("source", "target", "merged_by", "undone_by")
    return list(rows.order_by("pk"))


def merges_of(night: NightId) -> Merges:
    return Merges(merges_covering(combined_with([night])))


def _joined(holder: int, name: str, lines: list[Line]) -> Line:
    amounts = {field: sum(getattr(line, field) for line in lines) for field in _AMOUNTS}
    runs = [line.run for line in lines if line.run]
    return Line(holder, name, lines[0].is_bot, **amounts, run=_joined_run(runs) if runs else None)


def _joined_run(runs: list[EntryResult]) -> EntryResult:
    """The best place counts, and each further entry is a re-entry."""
    return EntryResult(
        place=min((run.place for run in runs), key=lambda place: place or 0),
        re_entries=sum(run.re_entries for run in runs) + len(runs) - 1,
        rebuys=sum(run.rebuys for run in runs),
        has_add_on=any(run.has_add_on for run in runs),
        knockouts=sum(run.knockouts for run in runs),
    )
