"""Amounts as people type them, with what they mean in cents. The server and the browser must agree on them all."""

_ANYWHERE = {
    " 1 000 ": 100_000,
    "1\u00a0000,5": 100_050,
    "1'000": 100_000,
    ".5": 50,
    "1,5": 150,
    "1.5": 150,
    "0.29": 29,
    "$1,234.56": 123_456,
    "R$ 1.234,56": 123_456,
    "12,50 €": 1250,
    "1.500.000": 150_000_000,
    "1,500,000": 150_000_000,
}
TYPED = {
    "en": _ANYWHERE | {"1,500": 150_000},
    "de": _ANYWHERE | {"1.500": 150_000},
    "es": _ANYWHERE,
    "fr": _ANYWHERE,
    "pt-br": _ANYWHERE | {"1.500": 150_000},
}
ASKED = {language: sorted({"1,500", "1.500"} - meanings.keys()) for language, meanings in TYPED.items()}
REFUSED = ["", ".", "-5", "1e3", "0.125", "0,125", "1,00,0", "1,000,50", "1.000.5", "1 5", "٣", "9" * 30]
