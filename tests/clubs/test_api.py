"""Clubs through the API."""

from django.test import Client

from tables.clubs.actions import membership, merging
from tables.models import Club, ClubChange, ClubNight, ClubResult, Member
from tests.clubs.harness import club_of
from tests.shared.api_callers import Caller, refusal


def results(*pairs):
    return [{"name": name, "net": net} for name, net in pairs]


def test_a_program_founds_a_club_enters_nights_and_reads_the_standings(ann):
    founded = ann.post("clubs/", name="  Thursday   Club ")
    assert (founded.status_code, founded.json()["name"]) == (201, "Thursday Club")
    at = f"clubs/{founded.json()['key']}/"
    assert ann.read("clubs/")["results"] == [ann.read(at)] == [founded.json()]

    first = results((" ANN ", "12.5"), ("Zoë  van Dijk", "-10.25"), ("=1+1", "−2.25"))
    assert ann.post(f"{at}nights/", date="2026-01-31", results=first).status_code == 201
    second = results(("zoe\u0308\u00a0VAN dijk\u200b", "+30"), ("ann", "-30.000"), ("🐟", "-0"))
    night = ann.post(f"{at}nights/", date="2026-02-07", results=second, id="feb", settled=True)
    assert [(row["name"], row["net"]) for row in night.json()["results"]][1] == ("🐟", "0.00")
    assert refusal(ann.post(f"{at}nights/", date="2026-02-07", results=second, id="feb")) == (409, "already_added")

    standings = ann.read(f"{at}standings/")["results"]
    expected = [("Zoë van Dijk", 2, "19.75"), ("🐟", 1, "0.00"), ("=1+1", 1, "-2.25"), ("Ann", 2, "-17.50")]
    assert [(row["name"], row["nights"], row["net"]) for row in standings] == expected
    page = ann.read(f"{at}standings/", page_size=3)
    assert page["results"] + ann.read(page["next"])["results"] == standings
    assert [row["settled"] for row in ann.read(f"{at}nights/")["results"]] == [True, False]
    assert [row["player"] for row in ann.read(f"{at}members/")["results"]] == [None, str(ann.player.pk), None, None]


def test_bad_input_is_refused_and_changes_nothing(ann, monkeypatch):
    club = club_of("Ann")
    merging.merge(club.owner, membership.add_member(club.owner, "Annie"), club.owner)
    at, good = f"clubs/{club.row.key}/nights/", results(("New", "1"), ("Other", "-1"))

    def counts():
        return [model.objects.count() for model in (Club, Member, ClubNight, ClubResult, ClubChange)]

    before = counts()
    bad_nets = ("NaN", "Infinity", "1e2", "", "-", ".", "1,000", "1.005", "１", "1_0", "9" * 19, "9" * 99)
    cases = [
        ("unbalanced", {"results": results(("New", "1.01"), ("Other", "-1"))}),
        ("repeated_member", {"results": results(("New", "1"), (" new", "-1"))}),
        ("repeated_member", {"results": results(("Ann", "1"), ("annie", "-1"))}),
        *(("bad_amount", {"results": results(("New", net), ("Other", f"-{net}"))}) for net in bad_nets),
        *(("bad_name", {"results": results((name, "0"))}) for name in ("", " \u200b", "a\0b", "x" * 61)),
        *(("bad_field", {"results": wrong}) for wrong in (None, "Ann", [1], [{"name": "A"}], results(("A", 0.0)))),
        *(("bad_results", {"results": results(*[("A", "0")] * count)}) for count in (0, 1_001)),
        *(("bad_field", {"date": day}) for day in ("2026-02-30", "31/01/2026", "", 5, None)),
        ("bad_date", {"date": "0001-01-01"}),
    ]
    for code, fields in cases:
        assert refusal(ann.post(at, **{"date": "2026-01-31", "results": good} | fields)) == (400, code), fields
    for fields in ({}, {"name": " "}, {"name": 5}, {"name": "x" * 61}, {"name": "A", "time_zone": "../etc"}):
        assert ann.post("clubs/", **fields).status_code == 400

    for limit, code in (("roster.MAX_MEMBERS", "too_many_members"), ("nights.limits.MAX_NIGHTS", "too_many_nights")):
        with monkeypatch.context() as lowered:
            lowered.setattr(f"tables.clubs.actions.{limit}", 0)
            assert refusal(ann.post(at, date="2026-01-31", results=good)) == (409, code)
    monkeypatch.setattr("tables.clubs.actions.clubs.MAX_CLUBS_AN_OWNER", 1)
    assert refusal(ann.post("clubs/", name="Second")) == (409, "too_many_clubs")
    assert counts() == before


def test_outsiders_find_nothing_and_a_read_only_token_lets_nobody_in(ann, bob, stranger):
    club, reader = club_of("Ann", "Bob"), Caller(ann.player, can_play=False)
    at, night = f"clubs/{club.row.key}/", {"date": "2026-01-31", "results": results(("Ann", "0"))}
    missing = stranger.get("clubs/nowhere/").json()
    for part in ("", "members/", "nights/", "standings/"):
        answers = [stranger.get(at + part), stranger.post(at + part), Client().get(f"/api/v1/{at}{part}")]
        assert [(answer.status_code, answer.json()) for answer in answers] == [(404, missing)] * 3
        assert all(club.row.join_key not in caller.get(at + part).text for caller in (reader, bob))
    assert stranger.read("clubs/")["results"] == []
    assert club.row.join_key in ann.read(at)["join_url"]
    assert club.row.join_key not in reader.get("clubs/").text
    assert (
        refusal(reader.post(f"{at}nights/", **night)) == refusal(reader.post("clubs/", name="A")) == (403, "read_only")
    )
    assert refusal(bob.post(f"{at}nights/", **night)) == (403, "not_host")
