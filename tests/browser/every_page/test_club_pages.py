"""Every page of a club is translated and accessible."""

from tests.every_page import answers_of, busy_site, is_of_a_club


def test_every_page_of_a_club_is_translated_and_accessible(reading, monkeypatch):
    answers = list(answers_of(busy_site(monkeypatch), is_of_a_club))
    with reading() as reader:
        reader.check_pages(answers)
    assert not reader.faults, reader.report()
