"""Finding the night that a file tells of among the club's nights, or else adding it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from tables.clubs.actions.imports.file_import import FileImport
from tables.clubs.actions.imports.hands import HandWriter, add_own_cards, require_room, unknown_hands
from tables.clubs.actions.imports.results import follow_sources, lines_of, nets_of, results_from
from tables.clubs.actions.nights import add_night, record_results
from tables.clubs.imports.findings import FoundNight, Sitting
from tables.clubs.imports.pokernow_log import lines_of as lines_of_hands
from tables.clubs.problems import storable_gettext as _
from tables.clubs.queries.imports import sitting_of, sources_in
from tables.models import ClubNight, ClubResult, NightSource, ResultLine
from tables.models.tables import MAX_TABLE_NAME_LENGTH

Kind = NightSource.Kind
Nets = frozenset[tuple[int, int]]

DAY = timedelta(days=1)


def save_pokernow_game(saving: FileImport) -> None:
    findings, club = saving.findings, saving.club
    (found,) = findings.nights
    new_hands = unknown_hands(saving, findings.hands)
    require_room(saving, len(new_hands))
    known = {hand.key for hand in findings.hands} - {hand.key for hand in new_hands}
    add_own_cards(saving, [hand for hand in findings.hands if hand.key in known])
    if findings.kind == Kind.LOG:
        if not new_hands:
            return
        found.lines = lines_of_hands(new_hands, findings.decimals, found.is_tournament)
    elif sources_in(club).filter(keys__contains=found.keys[:1]).exists():
        return
    shared = club.imported_hands.filter(key__in=known).order_by("hand").first()
    night = shared.source.night if shared else _same_game(saving, found) or _same_results(saving, found)
    source = _add_source(saving, found, night) if night else add_imported_night(saving, found, saving.in_balance)
    HandWriter(saving, source, findings.decimals, shared.hand.table if shared and shared.hand else None).add(new_hands)


def save_spreadsheet(saving: FileImport) -> None:
    """A night is known by its date and its results. Each of the club's nights can be only one of the sheet's."""
    days = [day_of(saving, found) for found in saving.findings.nights]
    by_day = _nights_between(saving, min(days) - DAY, max(days) + DAY)
    from_sheets = sources_in(saving.club).filter(kind=Kind.SPREADSHEET)
    as_imported = {source.night_id: nets_of(lines_of(source), saving.merges) for source in from_sheets}
    timed = set(sources_in(saving.club).exclude(started_at=None).values_list("night", flat=True))
    new = []
    for found, day in zip(saving.findings.nights, days, strict=True):
        nets = nets_of(saving.lines(found.lines), saving.merges)
        # A game that ran past midnight may have either date.
        near = [
            (on, night) for on in (day, day - DAY, day + DAY) for night in by_day[on] if on == day or night in timed
        ]
        same = next(((on, night) for on, night in near if nets in (by_day[on][night], as_imported.get(night))), None)
        if same:
            del by_day[same[0]][same[1]]
        else:
            new.append((found, day, nets))
    for found, day, nets in new:
        if any(night in as_imported and _are_mostly_the_same(nets, other) for night, other in by_day[day].items()):
            message = _(
                "The night of %(date)s was left out, because an earlier spreadsheet gave it other results. "
                "Correct that night, or undo that import."
            )
            saving.problems.append(message % {"date": day.isoformat()})
        else:
            add_imported_night(saving, found, saving.in_balance)


def add_imported_night(saving: FileImport, found: FoundNight, in_balance: bool) -> NightSource:
    day, lines = day_of(saving, found), saving.lines(found.lines)
    if total := sum(line.net for line in lines):
        message = _(
            "The nets of %(date)s add up to %(cents)s, not to zero. The night is kept as it is, and as settled."
        )
        saving.problems.append(message % {"date": day.isoformat(), "cents": total})
    name = "".join(filter(str.isprintable, found.name))[:MAX_TABLE_NAME_LENGTH]
    fields = {"is_tournament": found.is_tournament, "in_balance": in_balance and not total}
    night = add_night(saving.club, ClubNight.Kind.IMPORTED, day, name=name, **fields)
    record_results(night, lines)
    saving.file.nights += 1
    return _new_source(saving, found, night, lines)


def day_of(saving: FileImport, found: FoundNight) -> date:
    return saving.club.date_at(found.when) if isinstance(found.when, datetime) else found.when


def _new_source(saving: FileImport, found: FoundNight, night: ClubNight, lines: Sequence[ResultLine]) -> NightSource:
    sitting = found.sitting._replace(people=sorted(found.sitting.people))._asdict() if found.sitting else {}
    return NightSource.objects.create(
        file=saving.file,
        night=night,
        kind=saving.findings.kind,
        lines=[line._asdict() for line in lines],
        keys=found.keys,
        usual_stack=found.usual_stack,
        **sitting,
    )


def _add_source(saving: FileImport, found: FoundNight, night: ClubNight) -> NightSource:
    before = list(night.sources.order_by("pk"))
    source = _new_source(saving, found, night, saving.lines(found.lines))
    after, when = [*before, source], {"date": night.date.isoformat()}
    logs = [each for each in after if each.kind == Kind.LOG]
    wanted = nets_of(results_from(after), saving.merges)
    if not follow_sources(night, before, after, saving.by):
        if wanted != nets_of((row.line for row in night.results.all()), saving.merges) and not night.is_tournament:
            saving.problems.append(_("The night of %(date)s was corrected by a host, so its results stay.") % when)
    elif logs and len(logs) < len(after) and wanted != nets_of(results_from(logs), saving.merges):
        message = _("The log's hands do not add up to the results of %(date)s, perhaps because the log is not whole.")
        saving.problems.append(message % when)
    return source


def _same_game(saving: FileImport, found: FoundNight) -> ClubNight | None:
    """Finds the game's ledger for a log, its log or an earlier download for a ledger, or a tournament's other table."""
    sources, sitting = sources_in(saving.club).select_related("night"), found.sitting
    if sitting is None:
        return None
    if earlier := sources.filter(keys__overlap=found.keys).first():
        return earlier.night
    near = sources.filter(started_at__lt=sitting.ended_at + DAY, ended_at__gt=sitting.started_at - DAY)
    alike = near.filter(night__is_tournament=found.is_tournament)
    others = {source: other for source in alike if (other := sitting_of(source))}
    if found.is_tournament:
        return _same_tournament(sitting, others)
    return _same_cash_game(sitting, saving.findings.kind, others)


def _same_tournament(sitting: Sitting, others: Mapping[NightSource, Sitting]) -> ClubNight | None:
    """Its tables share only the players who were moved."""
    for source, other in others.items():
        if _overlap(sitting, other, timedelta(hours=1)) and {*other.people} & {*sitting.people}:
            return source.night
    return None


def _same_cash_game(sitting: Sitting, kind: str, others: Mapping[NightSource, Sitting]) -> ClubNight | None:
    """Of the files that may be of this game, the most alike counts, and then the nearest in time."""
    # A night that has such a file for the same hours, with nothing in common, is another game.
    taken = {s.night_id for s, other in others.items() if s.kind == kind and _overlap(sitting, other, timedelta())}
    ranks = {}
    for source, other in others.items():
        # Two logs, or two ledgers, are of one game only if their file names say so.
        may_join = source.kind != kind or bool(sitting.game_id and other.game_id)
        if may_join and source.night_id not in taken and (likeness := sitting.likeness(other)):
            ranks[source] = (likeness, -abs(other.started_at - sitting.started_at), source.pk)
    return max(ranks, key=ranks.__getitem__).night if ranks else None


def _overlap(one: Sitting, other: Sitting, slack: timedelta) -> bool:
    return one.started_at <= other.ended_at + slack and other.started_at <= one.ended_at + slack


def _same_results(saving: FileImport, found: FoundNight) -> ClubNight | None:
    """Finds the night among those that a spreadsheet or a host gave."""
    day, nets = day_of(saving, found), nets_of(saving.lines(found.lines), saving.merges)
    by_day = _nights_between(saving, day - DAY, day + DAY)
    same = [night for nights in by_day.values() for night, other in nights.items() if nets and other == nets]
    return saving.club.nights.filter(pk__in=same).exclude(sources__started_at__isnull=False).first()


def _nights_between(saving: FileImport, first: date, last: date) -> defaultdict[date, dict[int, Nets]]:
    nets = defaultdict(set)
    results = ClubResult.objects.filter(night__club=saving.club, night__date__range=(first, last))
    for day, night, member, net in results.values_list("night__date", "night", "member", "net"):
        nets[day, night].update([(member, net)] if net else [])
    by_day = defaultdict[date, dict[int, Nets]](dict)
    for (day, night), own in nets.items():
        by_day[day][night] = frozenset(own)
    return by_day


def _are_mostly_the_same(one: Nets, other: Nets) -> bool:
    members, others = dict(one).keys(), dict(other).keys()
    return 2 * len(members & others) > len(members | others)
