"""Every page outside the clubs is translated and accessible."""

from tests.every_page import answers_of, busy_site, is_always_english, is_of_a_club


def test_every_other_page_is_translated_and_accessible(reading, monkeypatch):
    answers = list(answers_of(busy_site(monkeypatch), lambda row: not (is_of_a_club(row) or is_always_english(row))))
    with reading() as reader:
        reader.check_pages(answers)
    assert not reader.faults, reader.report()
