"""A club as the records of its export. They hold no key, link, login or card that the exporter may not see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from django.db.models import Q, QuerySet

from engine.history.imported import record_of
from engine.history.own_cards import own_cards_in
from engine.history.played import start_of
from tables.access.hands import visible_hands
from tables.clubs.imports import club_export as records
from tables.clubs.queries.imports import hands_of, own_key, sitting_of, sources_in
from tables.clubs.queries.members import merges_in
from tables.clubs.queries.nights import hands_of_night
from tables.histories.queries.hands import all_events
from tables.models import ClubResult, Hand, ImportedHand, Member, Schedule, ScheduledNight

BATCH = 200


class ClubExport:
    def __init__(self, me: Member) -> None:
        self.me, self.club = me, me.club
        self.nights = list(self.club.nights.filter(is_final=True).order_by("date", "pk"))
        self._results = self._results_by_night()
        # Members are read after results, so that they include everyone whom a result names.
        self._payments = list(self.club.payments.filter(is_undone=False).order_by("pk"))
        self.members = list(self.club.members.order_by("pk"))
        self.places = {member.pk: place for place, member in enumerate(self.members)}
        self._by_login = {str(member.player_id): member.pk for member in self.members if member.player_id}

    def heading(self) -> records.ExportedClub:
        club, places = self.club, self.places
        online = Q(table__club_night__in=self.nights) | Q(tournament__club_night__in=self.nights)
        return records.ExportedClub(
            pokersite_club=records.FORMAT,
            name=club.name,
            time_zone=club.time_zone,
            members=tuple(self._members()),
            nights=tuple(self._nights()),
            payments=tuple(
                records.ExportedPayment(places[p.payer_id], places[p.payee_id], p.cents, p.marked_at.isoformat())
                for p in self._payments
            ),
            seasons=tuple(self._seasons()),
            setups=tuple(records.ExportedSetup(s.name, s.kind, s.stored_rules, s.answers) for s in club.setups.all()),
            schedules=tuple(self._schedules()),
            hands=club.imported_hands.count() + visible_hands(self.me.player).filter(online).count(),
            exported_by=places[self.me.pk],
        )

    def hands(self) -> Iterator[records.ExportedHands]:
        """Each batch is of one table, and is read by queries of its own."""
        with_hands = set(self.club.imported_hands.values_list("source__night", flat=True).distinct())
        for place, night in enumerate(self.nights):
            if not (night.ledger_id or night.pk in with_hands):
                continue
            by_table = defaultdict(list)
            for table, pk in hands_of_night(night, self.me).order_by("table", "number").values_list("table", "pk"):
                by_table[table].append(pk)
            for ids in by_table.values():
                for start in range(0, len(ids), BATCH):
                    yield from self._replayed(place, Hand.objects.filter(pk__in=ids[start : start + BATCH]))
            for row in list(hands_of(night).filter(hand=None).order_by("pk")):
                yield records.ExportedHands(place, row.decimals, (self._not_replayed(row),))

    def _results_by_night(self) -> Mapping[int, list[ClubResult]]:
        results = defaultdict(list)
        for result in ClubResult.objects.filter(night__club=self.club).order_by("pk"):
            results[result.night_id].append(result)
        return results

    def _members(self) -> Iterator[records.ExportedMember]:
        aliases, merges = defaultdict(list), merges_in(self.club)
        for member, key in self.club.aliases.order_by("key").values_list("member", "key"):
            aliases[member].append(key)
        for each in self.members:
            merged_into = self.places[merges[each.pk]] if each.pk in merges else None
            yield records.ExportedMember(
                each.name, each.status, each.payment_note, merged_into, tuple(aliases[each.pk])
            )

    def _nights(self) -> Iterator[records.ExportedNight]:
        sources = defaultdict(list)
        for source in sources_in(self.club).defer("lines").order_by("pk"):
            sources[source.night_id].append(source)
        for night in self.nights:
            lines = (line for result in self._results[night.pk] for line in result.recorded_lines)
            when = next(filter(None, map(sitting_of, sources[night.pk])), None)
            yield records.ExportedNight(
                date=night.date.isoformat(),
                name=night.name,
                is_tournament=night.is_tournament,
                in_balance=night.in_balance,
                results=tuple(records.ExportedResult(self.places[line.member], *line[1:]) for line in lines),
                keys=(own_key(self.club, "night", night.pk), *(key for each in sources[night.pk] for key in each.keys)),
                sitting=when
                and records.ExportedSitting(
                    when.started_at.isoformat(), when.ended_at.isoformat(), tuple(when.people), when.game_id
                ),
            )

    def _seasons(self) -> Iterator[records.ExportedSeason]:
        for season in self.club.seasons.order_by("pk"):
            yield records.ExportedSeason(
                name=season.name,
                first_date=season.first_date.isoformat(),
                last_date=season.last_date.isoformat(),
                counts=season.counts,
                formula=season.formula,
                best_nights=season.best_nights,
                minimum_nights=season.minimum_nights,
                answers=season.answers,
                ended_on=season.ended_on.isoformat() if season.ended_on else None,
                winners=tuple(self.places[winner] for winner in season.winners),
            )

    def _schedules(self) -> Iterator[records.ExportedSchedule]:
        for schedule in self.club.schedules.filter(is_ended=False).select_related("setup").order_by("pk"):
            to_come = schedule.dates.filter(outcome=ScheduledNight.Outcome.PENDING).select_related("setup")
            if dates := list(to_come.exclude(status=ScheduledNight.Status.DROPPED).order_by("original_date")):
                yield records.ExportedSchedule(
                    plan=_plan(schedule, dates[0].original_date.isoformat()),
                    repeat=schedule.repeat,
                    last_date=schedule.last_date.isoformat() if schedule.last_date else None,
                    dates=tuple(
                        records.ExportedDate(
                            d.original_date.isoformat(), _plan(d, d.date.isoformat()), not d.is_planned
                        )
                        for d in dates
                    ),
                )

    def _replayed(self, night: int, rows: QuerySet[Hand]) -> Iterator[records.ExportedHands]:
        hands = list(rows.select_related("table").defer("table__snapshot").order_by("number"))
        imported = {
            row.hand_id: row for row in ImportedHand.objects.filter(hand__in=hands).only("hand", "key", "members")
        }
        exported = []
        for hand, events in zip(hands, all_events(hands), strict=True):
            row, record = imported.get(hand.pk), record_of(events)
            members = row.members if row else [self._by_login.get(p["player"], 0) for p in start_of(events)["players"]]
            own = own_cards_in(events, str(self.me.player_id))
            stacks = zip(record.opening.players, record.finishing_stacks, strict=True)
            exported.append(
                records.ExportedHand(
                    key=row.key if row else own_key(self.club, "hand", hand.pk),
                    number=hand.number,
                    started_at=hand.started_at.isoformat(),
                    ended_at=(hand.ended_at or hand.started_at).isoformat(),
                    members=tuple(map(self.places.get, members)),
                    nets=tuple(end - player.stack for player, end in stacks),
                    record=record,
                    problem="",
                    text="",
                    own_cards=tuple(map(tuple, own[1])) if own else (),
                )
            )
        if hands:
            yield records.ExportedHands(night, hands[0].table.summary["decimals"], tuple(exported))

    def _not_replayed(self, row: ImportedHand) -> records.ExportedHand:
        at, members = row.started_at.isoformat(), tuple(map(self.places.get, row.members))
        return records.ExportedHand(
            row.key, row.number, at, at, members, tuple(row.nets), None, row.problem, row.text, ()
        )


def _plan(night: Schedule | ScheduledNight, day: str) -> records.ExportedPlan:
    setup = night.setup.name if night.setup else None
    return records.ExportedPlan(day, night.time.isoformat(), night.name, setup, night.place, night.limit)
