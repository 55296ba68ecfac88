"""Compares the clients' records with the database. It works out who may see each card without an event's `audience`."""

import sys
from collections import Counter, defaultdict
from typing import Any

import orjson

from benchmarks.faults.client import Record
from benchmarks.faults.games import STARTING_STACK
from engine.catalog import GAMES
from engine.table.audit import CHIP_FLOWS
from tables.console.queries.audit import differences
from tables.models import Account, Table, Tournament
from tables.play.log import of_table, read

# Events are read as plain JSON here, as the clients wrote them down.
Event = dict[str, Any]

_NEVER_SENT = ("opening", "sealed", "redealt")


class Log:
    """One table's stored events, commands and cards."""

    def __init__(self, table: int) -> None:
        self.events: dict[int, list[Event]] = {}
        self.commands: defaultdict[str | None, list[tuple[str, int]]] = defaultdict(list)
        self.cards: defaultdict[int, list[tuple[int, str | None, list[str]]]] = defaultdict(list)
        hands = of_table(table, Table.objects.get(pk=table).state().hand_number)
        entries = [entry for stored in hands for entry in stored.entries()]
        self.hand_at: dict[int, int] = {}  # By version: the hand in play, or else the last one.
        start: Event = {}
        read((entry.format, entry.events) for entry in entries)  # Words the events in place.
        for version, player, _command, command_id, _at, _format, events in entries:
            self.events[version] = []
            if command_id:
                self.commands[str(player)].append((command_id, version))
            for event in events:
                start = event if event["type"] == "hand_start" else start
                if event["type"] not in _NEVER_SENT:
                    self._add(version, start, event)
            self.hand_at[version] = start.get("hand", 0)

    def _add(self, version: int, start: Event, event: Event) -> None:
        kind, whose = event["type"], None
        if kind in ("hole", "discarded"):
            whose = next(each["player"] for each in start["players"] if each["seat"] == event["seat"])
        if kind in ("hole", "discarded", "board", "show") or (kind == "deal" and not GAMES[start["game"]].has_blinds):
            self.cards[start["hand"]].append((version, whose, event["cards"]))
        self.events[version].append(event | {"audience": whose})

    def events_for(self, viewer: str | None, since: int, version: int) -> list[Event]:
        events = (event for each in range(since + 1, version + 1) for event in self.events.get(each, ()))
        return [event for event in events if event["audience"] in (None, viewer)]

    def cards_visible_to(self, viewer: str | None, hands: range, version: int) -> set[str]:
        dealt = (each for hand in hands for each in self.cards[hand])
        return {card for at, whose, cards in dealt if at <= version and whose in (None, viewer) for card in cards}


def verify(records: list[Record]) -> dict[str, Any]:
    logs = {table: Log(table) for table in Table.objects.filter(is_imported=False).values_list("pk", flat=True)}
    happened = Counter(event["type"] for log in logs.values() for events in log.events.values() for event in events)
    return {
        "lost_actions": len({loss for record in records for loss in _lost(record, logs[record.table])}),
        "doubled_actions": sum(_doubled(records, table, log) for table, log in logs.items()),
        "chips_missing": _chips_missing(logs),
        "leaked_cards": sum(_leaked(record, logs[record.table]) for record in records),
        "timeouts": happened["timeout"],
        "audit": list(differences()),
        "actions": sum(len(commands) for log in logs.values() for commands in log.commands.values()),
        "hands": happened["hand_end"],
        "tournaments": Tournament.objects.count(),
    }


def _lost(record: Record, log: Log) -> set[tuple[int, object]]:
    """The acknowledged commands and the received frames that the log lacks or contradicts."""
    stored = dict(log.commands[record.player])
    lost: set[object] = {
        version or command_id
        for command_id, version in record.acknowledged
        if command_id not in stored or version not in (None, stored[command_id])
    }
    for since, version, text in record.frames:
        seen = [_as_stored(event) for event in orjson.loads(text) if event["type"] != "shuffle"]
        if version not in log.events or seen != log.events_for(record.player, since, version):
            lost.add(version)
    return {(record.table, each) for each in lost}


def _as_stored(event: Event) -> Event:
    return {name: value for name, value in event.items() if name != "openings"}


def _doubled(records: list[Record], table: int, log: Log) -> int:
    """Counts the log entries that repeat a command or a turn, or whose command was refused or never sent."""
    here = [record for record in records if record.table == table]
    sent = {command_id: command for record in here for command_id, command in record.sent.items()}
    refused = {each for record in here for each in record.refused - {each for each, _ in record.acknowledged}}
    stored = [command_id for commands in log.commands.values() for command_id, _ in commands]
    causes = {sent[each].get("turn", each) for each in stored if each in sent and each not in refused}
    return len(stored) - len(causes)


def _leaked(record: Record, log: Log) -> int:
    """Names each leak as well, since the site is about to be deleted."""
    leaks: set[tuple[int, str]] = set()
    for seen in record.seen_cards:
        first, last = (log.hand_at.get(version, 0) for version in (seen.since, seen.version))
        hands = range(first - seen.is_greeting, last + 1)
        if cards := seen.cards - log.cards_visible_to(record.player, hands, seen.version):
            leaks |= {(last, card) for card in cards}
            print(f"Table {record.table} leaked {sorted(cards)} to player {record.player}: {seen}", file=sys.stderr)
    return len(leaks)


def _chips_missing(logs: dict[int, Log]) -> int:
    """Counts missing and surplus chips: a table's against its log and account, a tournament's against its entries."""
    missing, in_play = 0, Counter[int]()
    for table in Table.objects.filter(is_imported=False):
        chips, events = table.state().chips, (event for events in logs[table.pk].events.values() for event in events)
        missing += abs(
            chips - sum(CHIP_FLOWS[each["type"]] * each["amount"] for each in events if each["type"] in CHIP_FLOWS)
        )
        if table.tournament_id:
            in_play[table.tournament_id] += chips
        else:
            missing += abs(chips - sum(each.balance for each in table.accounts.filter(kind=Account.Kind.TABLE)))
    for event in Tournament.objects.filter(status=Tournament.Status.RUNNING):
        missing += abs(event.entrants * STARTING_STACK - in_play[event.pk])
    return missing + abs(sum(Account.objects.values_list("balance", flat=True)))
