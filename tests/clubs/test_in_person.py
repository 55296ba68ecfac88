"""Nights in person, through the requests that their pages send."""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import count

import pytest

from engine.errors import Illegal
from engine.tournament import Format, Level
from tables.clubs.actions import in_person
from tables.clubs.actions.setups import save_setup
from tables.clubs.in_person import differences, directing, seating
from tables.clubs.in_person.commands import Command
from tables.clubs.in_person.differences import Amounts
from tables.clubs.in_person.tournament import InPersonTournament
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.in_person import state_of
from tables.clubs.queries.personal_data import clubs_of
from tables.models import InPersonGame, InPersonStep, ResultLine
from tests.clubs.harness import club_of
from tests.ledger.nights import words

LEVELS = (Level(25, 50, 0, 600), Level(50, 100, 0, 600, break_seconds=300), Level(100, 200, 0, 600))
MINUTE = 60_000
ONCE = "a" * 32
IDS = count()


class Night:
    def __init__(self, club, **opening):
        self.club = club
        for _twice in range(2):
            club.post("in-person/", {"once": ONCE} | opening)
        self.game = InPersonGame.objects.get()
        self.path = f"nights/{self.game.pk}/play/"

    @property
    def version(self):
        return InPersonGame.objects.get().version

    def do(self, act, who=None, by="", **fields):
        """Returns the code of the refusal, or None."""
        sent = {"act": act, "id": next(IDS), "seen": self.version} | ({"name": who} if who else {}) | fields
        return self.club.post(f"{self.path}act/", sent, by=by).json().get("code")

    def undo(self, kind):
        return self.do("undo", step=self.game.steps.filter(kind=kind, is_undone=False).latest("pk").pk)

    def page(self, by=""):
        return words(self.club.get(self.path, by))

    def clock(self):
        return self.club.browser(None).get(f"/clock/{self.game.clock_key}/pulse/").json()

    def results(self):
        return {row.member.name: row.line[1:] for row in self.game.night.results.all()}


def tournament(club, *names, **rules):
    night = Night(club, setup=save_setup(club.owner, "Freezeout", Format(LEVELS, 1_000, **rules)).pk)
    assert [night.do("enter", name) for name in names] == [None] * len(names)
    return night


def test_a_cash_night_with_two_hosts_and_a_slip(db):
    club = club_of("Ann", "Bob", hosts=["Hal"])
    night = Night(club, buy_in="$20")
    assert night.do("buy_in", member=club["Bob"].pk, id="once") is None
    assert night.do("buy_in", member=club["Bob"].pk, id="once") == "duplicate"
    assert night.do("buy_in", "bob ", by="Hal", seen=0) == "stale"
    assert night.do("buy_in", "<b>Cy</b>", by="Hal", seen=0, cents="30,50") is None
    assert [night.do("buy_in", "Ann"), night.do("buy_in", "Ann"), night.undo("buy_in")] == [None] * 3
    assert [night.do("buy_in", "Dee", cents=bad) for bad in ("0", "-5", "1.000")] == ["bad_amount", *["bad_field"] * 2]
    assert night.do("cash_out", "Dee", cents="5") == "not_playing"
    assert night.do("buy_in", member=club_of("Zed").owner.pk) == "no_such_member"
    assert not club.row.members.filter(name="Dee").exists()

    # Bob leaves, comes back, and leaves again.
    steps = [("cash_out", "Bob", "5"), ("buy_in", "Bob", ""), ("cash_out", "Bob", "0"), ("cash_out", "Ann", "54")]
    assert [night.do(act, who, cents=cents) for act, who, cents in steps] == [None] * 4
    assert "These players have not cashed out: <b>Cy</b>." in night.page()
    night.do("cash_out", "<b>Cy</b>", cents="40.50")
    page = night.page("Bob")
    assert "9.00 more was cashed out than was bought." in page
    assert "Should Ann's 54.00 be 45.00? Two digits may be swapped." in page
    assert "Undo" not in page.replace("Undone", "")
    assert b"<b>Cy" not in club.get(night.path).content
    assert night.do("finish", in_balance="yes") == "unbalanced"

    night.do("cash_out", "Ann", cents="65")
    assert "That is exactly one buy-in." in night.page()
    night.do("buy_in", "Ann", is_forgotten="on")
    assert night.do("finish", in_balance="no", seen=night.version - 1) == "stale"
    assert [night.do("finish", in_balance="no"), night.do("buy_in", "Ann")] == [None, "already_final"]
    assert club.standings() == [("Ann", 1, 2500), ("<b>Cy</b>", 1, 1000), ("Bob", 1, -3500)]
    assert not club.row.nights.get().in_balance
    assert club.get(night.path).url == night.game.night.get_absolute_url()


@pytest.mark.parametrize(
    ("taker", "nets", "record"),
    [
        ("shared", [1200, -1200], "the cash-outs were 5.00 short, and Ann shared that among the players."),
        ("Bob", [800, -800], "the cash-outs were 5.00 short, and Ann added that to Bob's result."),
    ],
)
def test_a_difference_that_cannot_be_found_is_on_record(db, taker, nets, record):
    club = club_of("Ann", "Bob")
    night = Night(club, buy_in="20")
    for name, cents in (("Ann", "28"), ("Bob", "7")):
        night.do("buy_in", name)
        night.do("cash_out", name, cents=cents)
    assert night.do("finish", in_balance="yes", taker=club["Bob"].pk if taker == "Bob" else taker) is None
    assert [net for *_member, net in club.standings()] == nets
    assert record in words(club.get(f"nights/{night.game.pk}/"))


@pytest.mark.parametrize(
    ("cash_outs", "hint"),
    [
        ((35_000, 2_500), "Should Ann's 350.00 be 35.00? The decimal point may have slipped."),
        ((3_500, 25), "Should Bob's 0.25 be 25.00? The decimal point may have slipped."),
        ((1_205, 4_750), "Should Ann's 12.05 be 12.50? Two digits may be swapped."),
        ((3_000, 1_000), "That is exactly one buy-in. Was one recorded twice, for one of these: Bob?"),
        ((7_000, 3_000), "That is exactly 2 buy-ins of 20.00. Ask everyone how often they bought in."),
        ((6_000, 1_700), "That is exactly Bob's cash-out. Were those chips counted twice?"),
        ((3_500, 2_463), None),
    ],
)
def test_hints_name_the_slip(cash_outs, hint):
    players = [Amounts("Ann", [2_000], cash_outs[:1]), Amounts("Bob", [2_000, 2_000], cash_outs[1:])]
    hints = differences.hints(players, sum(cash_outs) - 6_000)
    assert hint in hints if hint else hints == []


def test_a_difference_is_shared_even_if_nobody_cashed_out():
    lines = [ResultLine(1, -2_000, 2_000), ResultLine(2, -1_000, 1_000)]
    assert [line.net for line in differences.shared_out(lines)] == [0, 0]


def test_a_tournament_from_the_draw_to_a_deal(db, time):
    club = club_of("Ann", "Bob")
    prices = {"buy_in": 20, "bounty": 5, "add_on_price": 10, "add_on_chips": 500}
    night = tournament(club, *"ABCDX", seats=4, late_levels=1, re_entries=1, rebuys=1, rebuy_levels=2, **prices)
    ids = {name: club[name].pk for name in "ABCD"}
    assert [night.do("enter", "a"), night.do("knock_out", "A")] == ["already_registered", "not_started"]
    assert [night.do("draw"), night.do("withdraw", "X"), night.do("start")] == [None] * 3
    assert [night.do("rebuy", "A"), night.do("rebuy", "A"), night.do("add_on", "A")] == [None, "sold_out", "closed"]
    assert night.do("knock_out", "D", winners=ids["D"]) == "bad_winner"
    assert [night.do("knock_out", "D", winners=f"{ids['A']},{ids['B']}"), night.do("enter", "D")] == [None] * 2

    time.now += 11 * MINUTE
    assert [night.do("add_on", "B"), night.do("enter", "E")] == [None, "closed"]
    assert night.do("enter", "E", anyway="on") is None
    assert "One player has to move from table 1 to table 2" in night.page("Bob")
    assert [night.do("move", "E"), night.do("move", "C"), night.do("move", "A")] == ["no_move", None, "no_move"]
    assert "C goes to table 2" in night.page()
    before = state_of(night.game).seats
    assert night.do("knock_out", "B", winners=ids["A"]) is None
    assert state_of(night.game).table_count == 1
    assert [night.do("pause"), night.undo("move"), night.undo("knock_out")] == [None, "not_latest", None]
    assert state_of(night.game).seats == before

    night.do("knock_out", "E", winners=ids["C"])
    night.do("knock_out", "D", is_tied="on")
    assert night.do("finish", in_balance="yes") == "undecided"
    stacks = {f"stack_{ids[name]}": chips for name, chips in zip("ABC", ("3,750", 2_500, 1_250), strict=True)}
    deal = stacks | {"seen": night.version, "once": ONCE}
    assert re.search(r"A 6\d.00 75.00 B 5\d.00 50.00 C 2\d.00 25.00", words(club.post(f"{night.path}deal/", deal)))
    too_much = deal | {"method": "own"} | {f"share_{ids[name]}": 60 for name in "ABC"}
    assert "add up to 180.00, but the prizes that are left add up to 150.00" in words(
        club.post(f"{night.path}deal/", too_much)
    )
    assert "Places and winnings" in words(club.post(f"{night.path}deal/", deal | {"method": "chips"}))
    assert night.do("finish", in_balance="yes") is None
    assert night.results() == {
        "A": (3_800, 4_500, 1, 1),
        "B": (2_200, 3_500, 2, 1),
        "C": (1_000, 2_500, 3, 1),
        "D": (-4_500, 5_000, 4, 0),
        "E": (-2_500, 2_500, 4, 0),
    }
    assert night.clock()["status"] == "finished"


def test_the_television_clock_keeps_time_and_names_nobody(db, time):
    club = club_of("Ann")
    night = tournament(club, "Ann", "Zoltan", late_levels=1)
    night.do("start")
    time.now += 3 * MINUTE
    assert [night.do("pause"), night.do("pause")] == [None, "duplicate"]
    time.now += 60 * MINUTE
    assert (night.clock()["played"], night.clock()["ticking"]) == (3 * MINUTE, False)
    night.do("resume")
    for move, minutes in (("more", 2), ("next", 10), ("more", 10), ("next", 20), ("less", 21), ("previous", 10)):
        night.do(move)
        assert night.clock()["played"] == minutes * MINUTE
    assert night.do("next", seen=night.version - 1) == "stale"
    night.do("previous")
    assert not night.clock()["takes_entries"]
    while night.game.steps.filter(kind="set_clock", is_undone=False).exists():
        assert night.undo("set_clock") is None
    time.now += MINUTE
    assert (night.clock()["played"], night.clock()["takes_entries"]) == (4 * MINUTE, True)
    night.do("knock_out", "Ann")
    time.now += 400 * 24 * 60 * MINUTE
    assert night.clock()["played"] == 4 * MINUTE
    night.undo("knock_out")
    assert night.clock()["stages"][0]["number"] == 200

    shown = club.browser(None).get(f"/clock/{night.game.clock_key}/").content.decode() + str(night.clock())
    assert [secret for secret in ("Ann", "Zoltan", "Thursday", "Freezeout", club.row.key) if secret in shown] == []
    club.post(f"nights/{night.game.pk}/delete/")
    assert club.browser(None).get(f"/clock/{night.game.clock_key}/").status_code == 404


def test_the_usual_form_opens_a_tournament_in_person(db):
    club = club_of("Ann")
    form = {"once": ONCE, "buy_in": "7.50", "start": "host", "structure": "turbo"}
    form["game"] = club.get("in-person/tournament/").context["form"].fields["game"].choices[0][1][0][0]
    assert "Enter 7.50" in words(club.post("in-person/tournament/", form))


def test_a_member_who_is_merged_during_the_night_has_one_result(db):
    club = club_of("Ann")
    night = Night(club, buy_in="20")
    night.do("buy_in", "Annie")
    club.row.members.filter(name="Annie").update(merged_into=club.owner)
    night.do("cash_out", "Ann", cents="20")
    in_person.finish(club.owner, night.game.pk, night.version, in_balance=True)
    assert night.results() == {"Ann": (0, 2_000, None, 0)}
    assert [step["kind"] for step in clubs_of(club.owner.player)[0]["steps_in_person"]] == ["buy_in", "cash_out"]
    assert list(club_differences()) == []
    club.row.delete()
    assert not InPersonStep.objects.exists()


@pytest.mark.parametrize("seed", range(12))
def test_any_tournament_keeps_its_tables_balanced_and_adds_up(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(seating, "rng", rng)
    size, field = rng.randint(2, 9), rng.randint(2, 24)
    game = InPersonTournament(Format(LEVELS, seats=size, bounty=7, late_levels=1, re_entries=1), [])

    def do(act, member=None, **fields):
        kind, member, facts = directing.decide(game, Command(act, "", 0, member, **fields), 0)
        game.apply(InPersonStep(kind=kind, member_id=member, facts=facts, at=0))

    for member in range(1, field + 1):
        do("enter", member)
    do("start")
    while not game.is_decided:
        if rng.random() < 0.3:
            with suppress(Illegal):  # They may be in already, or have used their re-entry.
                do("enter", rng.randint(1, field + 5))
        else:
            loser, *winners = rng.sample(game.remaining, rng.randint(1, 2))
            do("knock_out", loser, winners=tuple(winners), is_tied=bool(game.out) and rng.random() < 0.2)
        while move := seating.next_move(game.seats, size):
            do("move", rng.choice([member for member, seat in game.seats.items() if seat.table == move.source]))
        sizes = Counter(seat.table for seat in game.seats.values()).values()
        assert sorted(game.seats) == sorted(game.remaining)
        assert len(set(game.seats.values())) == len(game.seats)
        assert (len(sizes), max(sizes) - min(sizes) <= 1) == (-(-len(game.seats) // size), True)
    assert sum(line.net for line in game.lines()) == 0
