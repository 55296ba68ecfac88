"""A PokerNow log, which is one table's hands and what happened between them."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from statistics import median_low
from typing import NamedTuple

from engine.errors import Malformed
from tables.clubs.imports.findings import (
    Answers,
    Findings,
    FoundHand,
    FoundLine,
    FoundNight,
    Sitting,
    digest,
    person_with_id,
)
from tables.clubs.imports.pokernow_entries import HAND_START, Entries, Entry
from tables.clubs.imports.pokernow_hand import NUMBER, PLAYER, LoggedHand, Stakes, cards_in
from tables.clubs.imports.sheets import Row
from tables.clubs.problems import storable_gettext as _
from tables.models import NightSource

HEADINGS = {"entry"}, {"at", "order"}

_START = re.compile(
    rf"{HAND_START}(\d{{1,9}})(?: \(id: \w+\))?(.*?)(?:\(dealer: {PLAYER}\)|\(dead button\))? --", re.DOTALL
)
_STAKES = re.compile(
    rf"The game's (small blind|big blind|ante) was changed from \S+ to ({NUMBER})\."  # English: the log's words.
)
_NEW_ID = re.compile(
    rf"The player {PLAYER} changed the ID from (\S+) to (\S+) because [^\"]*",  # English: the log's words.
    re.DOTALL,
)
_IN_TOURNAMENT = re.compile(
    r'" (?:is in the tournament|will start to play in this table|will be playing on table|was moved to table)[^"]*$'
)
_HAS_DECIMALS = re.compile(r'^Players? stacks: .*" \(\d+\.\d+\)$', re.DOTALL)


class _Played(NamedTuple):
    hand: LoggedHand
    start: Entry
    end: Entry


def read_log(rows: list[Row], columns: dict[str, int], answers: Answers, game_id: str) -> Findings:
    findings = Findings(NightSource.Kind.LOG)
    entries = Entries(rows, columns, answers, findings.questions)
    _require_suits(entries.in_order)
    is_tournament = any(
        _IN_TOURNAMENT.search(each.text) for each in entries.in_order if "table" in each.text or "tourn" in each.text
    )
    has_decimals = any(_HAS_DECIMALS.match(each.text) for each in entries.in_order)
    findings.is_whole = not has_decimals and not is_tournament
    findings.decimals = 2 if has_decimals or (findings.is_whole and answers.cents) else 0

    first_ids: dict[str, str] = {}
    played = list(_finished_hands(entries.in_order, 2 if has_decimals else 0, first_ids))
    if not played:
        raise Malformed("no_hands", _("This PokerNow log has no finished hand."))
    times = entries.times([entry for each in played for entry in (each.start, each.end)])
    for (hand, _start, _end), started_at, ended_at in zip(played, times[::2], times[1::2], strict=True):
        findings.hands.append(_found(hand, started_at, ended_at, first_ids, findings))
    _find_holder(findings, [each.hand for each in played])

    people = {person_with_id(id) for each in played for id in each.hand.players}
    stacks = [player.stack for each in played for player in each.hand.players.values()]
    night = FoundNight(
        when=times[0],
        lines=lines_of(findings.hands, findings.decimals, is_tournament),
        is_tournament=is_tournament,
        sitting=Sitting(times[0], times[-1], people, game_id),
        usual_stack=median_low(stacks) * 10 ** (2 - findings.decimals),
    )
    findings.nights.append(night)
    return findings


def lines_of(hands: list[FoundHand], decimals: int, is_tournament: bool) -> list[FoundLine]:
    """Only hands count, so chips that an admin gave or took are no winnings. A tournament's chips are not money."""
    nets: Counter[str] = Counter()
    for hand in hands:
        nets.update(dict(zip(hand.people, hand.nets, strict=True)))
    if is_tournament:
        places = _places(hands)
        return [FoundLine(person, 0, place=places.get(person)) for person in nets]
    return [FoundLine(person, net * 10 ** (2 - decimals)) for person, net in nets.items()]


def _require_suits(entries: list[Entry]) -> None:
    starts = ("Flop:", "Your hand is ")  # English: the log's words.
    dealt = next((each.text for each in entries if each.text.startswith(starts)), None)
    if dealt and not cards_in(dealt):
        message = _("The cards lost their suits when this log was saved again. Use the file as PokerNow gave it.")
        raise Malformed("bad_file", message)


def _finished_hands(entries: list[Entry], decimals: int, first_ids: dict[str, str]) -> Iterator[_Played]:
    """Also fills `first_ids`, which gives the earlier id of each player whose id changed at a login."""
    stakes, current = Stakes(), None
    for entry in entries:
        text = entry.text
        if text.startswith(HAND_START):
            if current and current.hand.is_finished and current.hand.players:
                yield current
            current = None
            if match := _START.fullmatch(text):
                current = _Played(LoggedHand(int(match[1]), match[2].strip(), match[4], stakes, decimals), entry, entry)
        elif not text.startswith("The "):
            if current:
                current.hand.add(text)
                current = current._replace(end=entry) if text.startswith("-- ending") else current
        elif match := _STAKES.fullmatch(text):
            setattr(stakes, match[1].replace(" ", "_"), round(float(match[2]) * 10**decimals))
        elif match := _NEW_ID.fullmatch(text):
            first_ids[match[4]] = first_ids.get(match[3], match[3])
            if current:
                current.hand.renamed[match[4]] = match[3]
    if current and current.hand.is_finished and current.hand.players:
        yield current


def _found(
    hand: LoggedHand, started_at: datetime, ended_at: datetime, first_ids: dict[str, str], findings: Findings
) -> FoundHand:
    seated, nets, record = hand.in_order(), hand.nets(), hand.record()
    people = tuple(findings.meet(person_with_id(first_ids.get(each.id, each.id)), each.name) for each in seated)
    findings.seat_together(people)
    findings.nets.update({id: net * 10 ** (2 - findings.decimals) for id, net in nets.items()})
    # Ids are left out, because a spreadsheet or a login may change them. So are the seconds.
    stacks = [(each.seat, each.stack) for each in sorted(seated)]
    return FoundHand(
        key=digest("pokernow", hand.number, f"{started_at:%Y-%m-%d %H:%M}", stacks),
        number=hand.number,
        started_at=started_at,
        ended_at=ended_at,
        people=people,
        nets=tuple(nets[each.id] for each in seated),
        record=record,
        problem=hand.problem,
        text="\n".join(hand.text),
        own_cards=[hand.own_cards] if hand.own_cards else (),
    )


def _find_holder(findings: Findings, hands: list[LoggedHand]) -> None:
    """The log never says who downloaded it. It is whoever shows its cards, or was dealt in whenever it has any."""
    dealt = [(logged, found) for logged, found in zip(hands, findings.hands, strict=True) if logged.own_cards]
    if not dealt:
        return
    showed, ruled_out = Counter[str](), set[str]()
    for logged, found in dealt:
        for person, player in zip(found.people, logged.in_order(), strict=True):
            if (shown := logged.shown.get(player.id)) and set(shown) <= set(logged.own_cards):
                showed[person] += 1
            elif shown:
                ruled_out.add(person)
    always_in = set.intersection(*(set(found.people) for _logged, found in dealt)) - ruled_out
    findings.holders = [person for person, _count in showed.most_common()] or sorted(always_in)
    findings.is_holder_known = bool(showed) or len(always_in) == 1


def _places(hands: list[FoundHand]) -> dict[str, int]:
    """Places are known only if the log ends with one player left, and only since the last player came to the table."""
    places: dict[str, int] = {}
    for hand in reversed(hands):
        if hand.record is None:
            break
        stacks = zip(hand.people, hand.record.opening.players, hand.record.finishing_stacks, strict=True)
        ends = {person: (bool(end), player.stack) for person, player, end in stacks}
        left = [person for person, (has_chips, _start) in ends.items() if has_chips]
        if not places and len(left) == 1:
            places[left[0]] = 1
        if not places or not places.keys() <= ends.keys() or not set(left) <= places.keys():
            break
        for person in sorted(ends.keys() - places.keys(), key=ends.__getitem__, reverse=True):
            places[person] = len(places) + 1
    return places
