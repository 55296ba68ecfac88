"""Entering a past night, and correcting or deleting a night, through their forms."""

from datetime import date

import pytest

from tables.clubs.actions import nights
from tables.clubs.forms.fields import NetField
from tables.models import ClubNight, ResultLine
from tests.clubs.harness import club_of
from tests.ledger.nights import words

DETAILS = {"day": "2026-03-05", "in_balance": "yes", "once": "b" * 32}


def rows(columns, *lines):
    cells = ((number, *cell) for number, line in enumerate(lines) for cell in zip(columns.split(), line, strict=True))
    return {f"{number}-{column}": typed for number, column, typed in cells}


def as_opened(response):
    """What the browser would send if nothing were changed."""
    form = response.context["form"]
    fields = [*form, *(field for row in form.rows for field in row)]
    return {field.html_name: "" if field.value() is None else field.value() for field in fields}


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("-12.5", -1250), ("−1,200", -120_000), ("+ 3,50", 350), ("-$5", -500), ("€-5", -500), (" 0 ", 0), ("", None)],
)
def test_a_net_is_read_as_people_type_it(typed, cents):
    assert NetField("Net").clean(typed) == cents


def test_a_past_cash_night(db):
    club = club_of("Ann", "Bob")

    def enter(*lines, **more):
        return words(club.post("nights/new/?as=nets", DETAILS | rows("name net", *lines) | more))

    assert "Should Cy's +5.00 be −5.00? The sign may be wrong." in enter(("Ann", "12"), ("Bob", "-7"), ("Cy", "5"))
    assert "Ann is in these results twice." in enter(("Ann", "5"), (" ANN", "-5"))
    assert "Type a name, or empty the row." in enter(("Ann", "5"), ("", "-5"))
    assert "is not an amount" in enter(("Ann", "--5"))
    assert "Type at least one result." in enter(("", ""))
    longer = as_opened(club.post("nights/new/?as=nets", DETAILS | rows("name net", ("Ann", "x")) | {"more": ""}))
    assert (longer["0-net"], longer["4-name"], longer["once"]) == ("x", "", DETAILS["once"])
    assert (club.row.nights.count(), club.row.members.count()) == (0, 2)
    for _twice in range(2):
        enter(("ann", "12"), ("", ""), ("Cy", "-12"))
    assert club.standings() == [("Ann", 1, 1200), ("Cy", 1, -1200)]

    amounts = (
        DETAILS | {"once": "c" * 32, "usual_buy_in": "20"} | rows("name paid won", ("Ann", "", 0), ("Bob", 40, 59))
    )
    assert "1.00 less was cashed out than was bought." in words(club.post("nights/new/", amounts))
    assert "1.00 short" in words(club.post("nights/new/", amounts | {"shares_difference": "on"}))
    assert club.standings() == [("Bob", 1, 2000), ("Ann", 2, -800), ("Cy", 1, -1200)]


def test_a_past_tournament_is_entered_corrected_and_deleted(db):
    club = club_of("Ann", "Bob", hosts=["Hal"])
    lines = ("Ann", 1, "", 50, 2), ("Bob", 2, 40, 30, ""), ("Cy", 3, "", "", ""), ("", 4, "", "", "")
    form = DETAILS | {"usual_buy_in": "20"} | rows("name place paid won knockouts", *lines)
    assert "paid 80.00 and won 85.00" in words(club.post("nights/new/?as=tournament", form | {"0-won": 55}))
    club.post("nights/new/?as=tournament", form)
    night = club.row.nights.get()
    path = f"nights/{night.pk}/correct/"
    opened = as_opened(club.get(path))
    club.post(path, opened)
    assert night.changes.count() == 1

    for _twice in range(2):
        page = words(club.post(path, opened | {"2-name": "Dee", "day": "2026-03-06", "in_balance": "no"}))
    assert "Cy: from −20.00 (bought in for 20.00, place 3) to no result" in page
    assert "Ann moved the night of 5 Mar 2026 to 6 Mar 2026." in page
    assert night.changes.count() == 4
    assert "changed while you were typing" in words(club.post(path, opened | {"0-knockouts": 1}, by="Hal"))
    assert club.standings() == [("Ann", 1, 3000), ("Bob", 1, -1000), ("Dee", 1, -2000)]

    assert "Delete this night?" in words(club.get(f"nights/{night.pk}/delete/"))
    club.post(f"nights/{night.pk}/delete/")
    assert club.standings() == []
    assert len(club.row.changes.get(kind="night_deleted").facts["before"]) == 3


def test_a_correction_keeps_what_its_form_does_not_show(db):
    club = club_of("Ann")
    night = club.night(**{f"P{number}": number for number in range(-30, 31)})
    night.results.filter(net=3_000).update(bought_in=500)
    path = f"nights/{night.pk}/correct/"
    club.post(path, as_opened(club.get(path)) | {"0-net": "31", "50-name": "P-30", "50-net": "-31"})
    standings = club.standings()
    assert (len(standings), standings[0], standings[-1]) == (61, ("P30", 1, 3_100), ("P-30", 1, -3_100))
    assert night.results.get(net=3_100).bought_in == 500


def test_an_online_night_can_be_corrected_but_stays_in_the_balance(db):
    club = club_of("Ann", "Bob")
    night = nights.add_night(club.row, ClubNight.Kind.ONLINE, date(2026, 3, 5))
    assert club.post(f"nights/{night.pk}/delete/").status_code == 404
    nights.record_results(night, [ResultLine(club["Ann"].pk, 500, 1_000), ResultLine(club["Bob"].pk, -500, 1_000)])
    path = f"nights/{night.pk}/correct/"
    club.browser().post(club.url(path), as_opened(club.get(path)) | {"0-won": 16, "1-won": 4, "in_balance": "no"})
    assert club.standings() == [("Ann", 1, 600), ("Bob", 1, -600)]
    assert club.row.nights.get().in_balance
