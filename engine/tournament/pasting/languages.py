"""Putting the words and numbers of a German, Spanish, French or Portuguese structure the way that English has them.

The words are known whatever the reader's language, because a host may paste a sheet from anywhere.
"""

import re
import unicodedata
from itertools import product

from engine.language import separators

# In lower case, and without accents.
_WORDS = {
    "level": "stufe blindstufe blindlevel runde nivel ronda niveau palier rodada",
    "levels": "stufen blindstufen runden niveles rondas niveaux paliers niveis rodadas",
    "blind": "ciega blinde",
    "blinds": "ciegas blindes",
    "small": "klein kleiner kleine pequena pequeno petite petit",
    "big": "grosser grosse grande gros",
    "break": "essenspause raucherpause kurzpause descanso pausa receso",
    "breaks": "pausen descansos pausas intervalos",
    "interval": "intervalo",
    "dinner": "abendessen cena diner repas jantar",
    "duration": "dauer leveldauer spieldauer lange duracion duree duracao",
    "time": "zeit spielzeit tiempo temps tempo hora heure",
    "start": "beginn startzeit uhrzeit inicio comienzo debut horario horaire",
    "end": "ende fin fim termino",
    "hours": "stunde stunden horas heures",
    "minutes": "minuten minuto minutos",
    "seconds": "sek sekunden seg segundos secondes",
    "chips": "fichas jetons",
    "total": "summe gesamt suma soma",
    "no": "ohne kein keine sin sans sem",
    "none": "ninguno ninguna aucun aucune nenhum nenhuma",
    "per": "pro por par",
    "every": "alle jede jedes jeder cada chaque toutes tous",
    "after": "nach despues tras apres apos depois",
    "before": "vor avant",
    "then": "dann danach luego puis ensuite",
    "last": "dauern duran durent duram",
}
_ENGLISH = {word: english for english, words in _WORDS.items() for word in words.split()}

ORDINAL = r"\b(\d{1,3})(?:\.?[oa°]|er|[eè]?re|e|[eè]me)(?!\w)"
_ARTICLE = r"(?:de[mnrs]?|del|el|l[ae]|du|d?[oa])"
_AT_THE = r"(?:bis zur|in der|während der|hasta el|en el|(?:jusqu')?à la|pendant la|até [oa]|durante \w+)"
_FIRST = r"(?:ersten|primeros|premiers|primeiros)"
_BREAK = r"(?=(?:\w+ )?(?:break|pause|interval)\b)"
_BEFORE_WORDS = (
    (r"\b(?:ciega|blind) (?:peque[nñ][ao]|chica|menor)\b", "small blind"),
    (r"\b(?:ciega|blind) (?:grande|mayor|maior)\b", "big blind"),
    (r"\bklein(\W+)gross\b", r"small\1big"),
    (r"\b(?:pb(\W+)gb|cp(\W+)cg)\b", r"sb\1\2bb"),
    (r"\b(?:hora|heure) de (?=in[ií]cio|d[eé]but|fi[nm])", ""),
    (r"(?<=\d) ?(?:hora|heure|std)\b", " hours"),
    (r"\b(1\d|2[0-3])h([0-5]\d)\b", r"\1:\2"),
    (r"\b(\d\d?)(?:[.:]([0-5]\d))? ?uhr\b", lambda time: f"{time[1]}:{time[2] or '00'}"),
    (r"(?<=\d) ?(?:mil|tsd)\b\.?", "k"),
    (r"(?<=\d) ?mio\b\.?", "m"),
    (r"\bantes (?=de\b|del\b|d[oa]\b)", "before "),
)
_AFTER_WORDS = (
    (rf"{ORDINAL}(?= level| break| pause| interval)", r"\1th"),
    (rf"\b(after|before) {_ARTICLE} ", r"\1 "),
    (r"\bafter (\d+)(?:th|\.) level\b", r"after level \1"),
    # "Rebuys bis zur Pause" speaks of a break, and is not one.
    (rf"\b{_AT_THE} {_BREAK}", "at "),
    (r"\b(?:del?|d[uo]s?|des) (?=levels?\b)|(?<=levels )de |(?<=breaks )de ", "of "),
    (r"\b(?:en|em) (?=minutes|seconds|hours)", "in "),
    (rf"\b{_FIRST} (\d+) levels?|\b(\d+) {_FIRST} levels", r"first \1\2 levels are"),
    (r"\b(levels? \d+) (?:bis|à|al?|até) (?=\d)", r"\1 to "),
)

_DOTTED_THOUSANDS = r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?!\.?\d| ?[km]\b)"
_DECIMAL_COMMA = r"(?<![\d,.])(\d\d?),(?=\d\d? ?[km]\b)|(?<![\d,./-])(\d\d?),(?=\d ?(?:min|hours))"
_SPACED_BLINDS = r"(?<![\d.,/:])((?:\d{1,3} ){0,2}\d{1,9})( ?[/-] ?)(\d{1,9}(?: \d{3}(?!\d)){0,2})(?!\d)"
_SPACED_ANTE = r"(?:^ ?/ ?|\bante:? )\d{1,3} \d{3}\b(?! ?(?:min|s\b|sec))|\b\d{1,3} \d{3}(?= ante)"


def has_decimal_comma() -> bool:
    return separators()[1] == ","


def in_english(line: str) -> str:
    """Takes a line in lower case."""
    for pattern, english in _BEFORE_WORDS:
        line = re.sub(pattern, english, line)
    line = re.sub(r"[^\W\d_]+", lambda word: _ENGLISH.get(_without_accents(word[0]), word[0]), line)
    for pattern, english in _AFTER_WORDS:
        line = re.sub(pattern, english, line)
    if has_decimal_comma():
        line = re.sub(_DOTTED_THOUSANDS, lambda amount: amount[0].replace(".", ""), line)
    # The comma in `2,5k` or `7,5 min` parts no columns, unless another in the line does.
    pointed = re.sub(_DECIMAL_COMMA, r"\1\2.", line)
    return _join_spaced_blinds(line if re.search(r",\S", pointed) else pointed)


def _without_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def _join_spaced_blinds(line: str) -> str:
    """Reads `1 500/3 000`. A space may also part columns, so it joins only as much as it takes to make usual blinds."""
    for found in reversed(list(re.finditer(_SPACED_BLINDS, line))):
        left, right = found[1].split(), found[3].split()
        for start, end in product(reversed(range(len(left))), range(1, len(right) + 1)):
            small, big = "".join(left[start:]), "".join(right[:end])
            is_grouped = all(len(group) == 3 for group in left[start + 1 :]) and (end == 1 or len(right[0]) <= 3)
            if is_grouped and 0 < int(small) <= int(big) <= 3 * int(small):
                rest = "".join(f" {group}" for group in right[end:]) + line[found.end() :]
                blinds = " ".join([*left[:start], small]) + found[2] + big
                line = line[: found.start()] + blinds + _join_spaced_ante(rest, int(big))
                break
    return line


def _join_spaced_ante(rest: str, big_blind: int) -> str:
    found = re.search(_SPACED_ANTE, rest)
    if not found or int(re.sub(r"\D", "", found[0])) > big_blind:
        return rest
    return rest[: found.start()] + re.sub(r"(?<=\d) ", "", found[0]) + rest[found.end() :]
