"""Amounts as people type them."""

READ = {
    ("1,000", 0): 1000,
    (" 1 000 ", 0): 1000,
    ("1,000", 2): 100_000,
    (" 0.5", 2): 50,
    (".5", 1): 5,
    ("0,5", 2): 50,
    ("12,50", 2): 1250,
    ("$1,234.56", 2): 123_456,
    ("0.29", 2): 29,
    ("20.00", 0): 20,
    **dict.fromkeys([(text, 2) for text in ("", ".", "-5", "1e3", "0.125", "0,125", "1,00,0", "9" * 20)]),
}


def test_amounts_are_read_and_written_exactly(visitor, site):
    page = visitor().page
    page.goto(f"{site.url}/healthz")
    read, written = page.evaluate(
        """async (cases) => {
          const { formatChips, parseChips } = await import("/static/js/shared/amounts.js");
          return [cases.map((given) => parseChips(...given)), [formatChips(5, 2), formatChips(-1234567, 1)]];
        }""",
        [list(case) for case in READ],
    )
    assert dict(zip(READ, read, strict=True)) == READ
    assert written == ["0.05", "-123,456.7"]
