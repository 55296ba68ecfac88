"""The club's record of changes, worded when it is read."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.clubs.amounts import money, signed
from tables.clubs.dates import local_date
from tables.models import ClubChange, ResultLine

# A sentence can use `by` and any of the change's facts. Members, dates and `cents` are worded first.
SENTENCES = {
    "founded": gettext_lazy("%(by)s founded the club."),
    "club_renamed": gettext_lazy("%(by)s renamed the club."),
    "time_zone_changed": gettext_lazy("%(by)s set the club's time zone to %(zone)s."),
    "link_replaced": gettext_lazy("%(by)s replaced the join link."),
    "joined": gettext_lazy("%(by)s joined."),
    "left": gettext_lazy("%(by)s left."),
    "added": gettext_lazy("%(by)s added %(member)s."),
    "removed": gettext_lazy("%(by)s removed %(member)s."),
    "let_in": gettext_lazy("%(by)s let %(member)s in."),
    "renamed": gettext_lazy("%(by)s changed the name of %(member)s."),
    "made_owner": gettext_lazy("%(by)s made %(member)s an owner."),
    "made_host": gettext_lazy("%(by)s made %(member)s a host."),
    "made_member": gettext_lazy("%(by)s made %(member)s a plain member."),
    "succeeded": gettext_lazy("%(member)s became an owner, because the club had no other."),
    "merged": gettext_lazy("%(by)s merged %(member)s and %(other)s."),
    "unmerged": gettext_lazy("%(by)s undid the merge of %(member)s and %(other)s."),
    "season_started": gettext_lazy("%(by)s started the season %(season)s."),
    "season_changed": gettext_lazy("%(by)s changed the season %(season)s."),
    "season_won": gettext_lazy("%(by)s ended the season %(season)s, and crowned %(member)s."),
    "season_reopened": gettext_lazy("%(by)s reopened the season %(season)s."),
    "season_deleted": gettext_lazy("%(by)s deleted the season %(season)s."),
    "scheduled": gettext_lazy("%(by)s scheduled a night for %(date)s."),
    "series_changed": gettext_lazy("%(by)s changed a series of nights."),
    "series_ended": gettext_lazy("%(by)s ended a series of nights."),
    "date_changed": gettext_lazy("%(by)s changed the plan for %(date)s."),
    "date_skipped": gettext_lazy("%(by)s called off the night of %(date)s."),
    "date_restored": gettext_lazy("%(by)s put the night of %(date)s back in the calendar."),
    "chat_connected": gettext_lazy("%(by)s had reminders and results posted to %(service)s."),
    "chat_disconnected": gettext_lazy("%(by)s stopped the posts to the club's chat."),
    "imported": gettext_lazy("%(by)s imported past games."),
    "import_undone": gettext_lazy("%(by)s undid an import."),
    "night_added": gettext_lazy("%(by)s added the online game of %(date)s."),
    "night_entered": gettext_lazy("%(by)s entered the results of %(date)s."),
    "night_corrected": gettext_lazy("%(by)s corrected the results of %(date)s."),
    "night_deleted": gettext_lazy("%(by)s deleted the night of %(date)s."),
    "night_abandoned": gettext_lazy("%(by)s deleted the unfinished night of %(date)s."),
    "night_moved": gettext_lazy("%(by)s moved the night of %(former_date)s to %(date)s."),
    "night_renamed": gettext_lazy("%(by)s renamed the night of %(date)s."),
    "night_into_balance": gettext_lazy("%(by)s put the night of %(date)s into the balance."),
    "night_out_of_balance": gettext_lazy("%(by)s took the night of %(date)s out of the balance."),
    "cash_short_shared": gettext_lazy(
        "On %(date)s the cash-outs were %(cents)s short, and %(by)s shared that among the players."
    ),
    "cash_over_shared": gettext_lazy(
        "On %(date)s the cash-outs were %(cents)s too high, and %(by)s shared that among the players."
    ),
    "cash_short_taken": gettext_lazy(
        "On %(date)s the cash-outs were %(cents)s short, and %(by)s added that to %(member)s's result."
    ),
    "cash_over_taken": gettext_lazy(
        "On %(date)s the cash-outs were %(cents)s too high, and %(by)s took that off %(member)s's result."
    ),
}


class WordedChange(NamedTuple):
    at: datetime
    sentence: str
    details: list[str]


def worded(changes: Iterable[ClubChange], names: Mapping[int, str]) -> list[WordedChange]:
    return [WordedChange(each.at, _sentence(each, names), list(_differences(each, names))) for each in changes]


def _sentence(change: ClubChange, names: Mapping[int, str]) -> str:
    # Translators: It stands for a name, as in "The site corrected the results of 4 Jan 2030."
    facts = change.facts | {"by": names.get(change.by_id or 0, _("The site"))}
    facts |= {part: _name(facts[part], names) for part in ("member", "other") if part in facts}
    for part in facts.keys() & {"date", "former_date"}:
        facts[part] = local_date(date.fromisoformat(facts[part]))
    if "cents" in facts:
        facts["cents"] = money(facts["cents"])
    return str(SENTENCES[change.kind] % facts)


def _differences(change: ClubChange, names: Mapping[int, str]) -> Iterator[str]:
    before, after = (
        {line["member"]: ResultLine(**line) for line in change.facts.get(side, ())} for side in ("before", "after")
    )
    for member in before | after:
        results = {side: _result(lines[member]) for side, lines in (("old", before), ("new", after)) if member in lines}
        if member not in before:
            sentence = _("%(name)s: from no result to %(new)s")
        elif member not in after:
            sentence = _("%(name)s: from %(old)s to no result")
        else:
            sentence = _("%(name)s: from %(old)s to %(new)s")
        yield sentence % {"name": _name(member, names), **results}


def _result(line: ResultLine) -> str:
    details = [
        # Translators: This and the next two are listed in brackets after a result.
        line.bought_in and _("bought in for %(amount)s") % {"amount": money(line.bought_in)},
        line.place and _("place %(place)d") % {"place": line.place},
        line.knockouts and _("knockouts: %(count)d") % {"count": line.knockouts},
    ]
    known = ", ".join(detail for detail in details if detail)
    return f"{signed(line.net)} ({known})" if known else signed(line.net)


def _name(member: int, names: Mapping[int, str]) -> str:
    # Translators: It stands for a name, as in "Ann removed a former member."
    return names.get(member) or _("a former member")
