"""A club in a line: `club = club_of("Ann", "Bob")`, and then `club.night(Ann=5, Bob=-5)`."""

from datetime import date
from decimal import Decimal

from tables.clubs.actions import nights, roster
from tables.clubs.actions.clubs import found_club
from tables.clubs.queries.nights import final_nights
from tables.clubs.queries.standings import standings
from tables.models import Member
from tests.ledger.nights import browser_of, person


def cents(amount):
    return int(Decimal(str(amount)) * 100)


class ClubUnderTest:
    def __init__(self, owner):
        self.owner, self.row = owner, owner.club
        self._browsers = {}

    def __getitem__(self, name):
        return self.row.members.get(name=name)

    def night(self, day="2026-01-31", /, **nets):
        """Enters a night from nets in whole units or decimal text."""
        lines = [(name, cents(net)) for name, net in nets.items()]
        return nights.enter_night(self.owner, date.fromisoformat(day), lines)

    def standings(self):
        """As (name, nights, cents)."""
        return [(row.name, row.nights, row.net) for row in standings(final_nights(self.row))]

    def url(self, path=""):
        return f"{self.row.get_absolute_url()}{path}"

    def browser(self, by=""):
        """The owner's by default, and a stranger's for None."""
        by = self.owner.name if by == "" else by
        if by not in self._browsers:
            self._browsers[by] = browser_of(by)
        return self._browsers[by]

    def get(self, path="", by=""):
        return self.browser(by).get(self.url(path))

    def post(self, path, fields=None, by=""):
        return self.browser(by).post(self.url(path), fields or {}, follow=True)


def club_of(owner="Ann", *members, hosts=(), name="Thursday Club", time_zone="UTC"):
    """Everyone named here has a login. A name that first appears in a night has none."""
    club = ClubUnderTest(found_club(person(owner), name, time_zone))
    roster.members_of_players(club.row, [person(each).pk for each in (*members, *hosts)], Member.Status.CURRENT)
    club.row.members.filter(name__in=hosts).update(role=Member.Role.HOST)
    return club
