"""Formulas for points, run by simpleeval.

Each name stands for an array with one number for each result, so a formula is run once for a whole season. Every number
is a float and nothing loops, so the number of parts in a formula bounds its time, whatever powers it holds. A step that
has no answer gives NaN, which spoils only that result.
"""

import ast
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray
from simpleeval import SimpleEval

from engine.amounts import format_number
from engine.errors import Malformed
from engine.language import separators
from tables.models.names import without_invisibles

MAX_LENGTH = 300
MAX_PARTS = 100
MAX_NUMBER = 10**9  # For a number that is typed, and for the points of one result.
NAMES = ("place", "players", "knockouts", "net", "buy_in", "winnings", "pool")

Numbers = NDArray[np.float64]

_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])")
_SYMBOLS = str.maketrans(
    {
        "^": "**",
        "×": "*",
        "·": "*",
        "÷": "/",
        "−": "-",
        "–": "-",
        "≤": "<=",
        "≥": ">=",
        "≠": "!=",
        "²": "**2",
        "³": "**3",
    }
)


def _strict(step: Callable[..., Any]) -> Callable[..., Numbers]:
    """Makes a step give NaN wherever its answer, or anything that it is given, is not a finite number."""

    def run(*given: Any) -> Numbers:
        numbers = [np.asarray(each, float) for each in given]
        answer = np.asarray(step(*numbers), float)
        return np.where(reduce(np.logical_and, map(np.isfinite, (answer, *numbers))), answer, np.nan)

    return run


def _choose(test: Any, if_true: Any, if_false: Any) -> Numbers:
    """The branch that is not chosen may have no answer."""
    return np.where(np.isnan(test), np.nan, np.where(test, if_true, if_false))


def _round(number: Any, decimals: Any = 0) -> Any:
    """Rounds a half away from zero, as a spreadsheet does. The inner rounding drops the error of binary fractions."""
    return np.sign(number) * np.floor(np.round(np.abs(number) * 10.0**decimals, 6) + 0.5) / 10.0**decimals


def _table(place: Any, *points: Any) -> Any:
    return np.select([place == number for number in range(1, len(points) + 1)], points)


class _Function(NamedTuple):
    run: Callable[..., Numbers]
    usage: str
    fewest: int = 1
    most: int = 1


_FUNCTIONS = {
    "sqrt": _Function(_strict(np.sqrt), "sqrt(players)"),
    "ln": _Function(_strict(np.log), "ln(players)"),
    "log10": _Function(_strict(np.log10), "log10(players)"),
    "abs": _Function(_strict(np.abs), "abs(net)"),
    "floor": _Function(_strict(np.floor), "floor(players / 2)"),
    "ceil": _Function(_strict(np.ceil), "ceil(players / 2)"),
    "round": _Function(_strict(_round), "round(net / 3, 1)", 1, 2),
    "min": _Function(_strict(lambda *numbers: reduce(np.minimum, numbers)), "min(knockouts, 3)", 2, MAX_PARTS),
    "max": _Function(_strict(lambda *numbers: reduce(np.maximum, numbers)), "max(net, 0)", 2, MAX_PARTS),
    "table": _Function(_strict(_table), "table(place, 10, 7, 5)", 2, MAX_PARTS),
    "IF": _Function(_choose, "if(place = 1, 10, 0)", 3, 3),  # In lower case it is one of Python's own words.
}
_STEPS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.UAdd: np.positive,
    ast.USub: np.negative,
    ast.Not: np.logical_not,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_OPERATORS = {operator: _strict(step) for operator, step in _STEPS.items()}


def checked_formula(typed: str) -> str:
    """Returns the formula as it is stored and shown, or raises `Malformed`."""
    if len(typed) > MAX_LENGTH:
        _refuse(_("A formula has at most %(most)d characters.") % {"most": MAX_LENGTH})
    plain = unicodedata.normalize("NFKC", without_invisibles(" ".join(typed.split())).translate(_SYMBOLS))
    formula = plain.lower().removeprefix("=").strip().replace("**", "^")
    if not formula:
        # Translators: Leave the example as it is. Formulas are the same in every language.
        _refuse(_("Type a formula, such as ln(players + 1) / place."))
    if stray := re.search(r"[^a-z0-9_ .,()+\-*/^<>=!]", formula):
        _refuse(_("A formula cannot contain “%(text)s”.") % {"text": stray[0] if stray[0].isprintable() else "�"})
    if formula.count("(") != formula.count(")"):
        _refuse(_("Each opening bracket needs a closing one."))
    if joined := re.search(r"\b[0-9][0-9.]*(?![0-9.]|e[-+]?[0-9])[a-z_]\w*", formula):
        # Translators: Leave the example as it is. Formulas are the same in every language.
        _refuse(_("“%(text)s” needs a sign after its number, as in 2 * place.") % {"text": joined[0]})
    try:
        parts = list(ast.walk(_parse(formula)))
    except (SyntaxError, MemoryError, RecursionError):
        # Translators: Leave the example as it is. Formulas are the same in every language.
        _refuse(_("This formula is incomplete, or has a sign missing or out of place. Write it like 2 * (place + 1)."))
    if sum(isinstance(part, ast.expr) for part in parts) > MAX_PARTS:
        _refuse(_("A formula has at most %(most)d numbers, names and signs.") % {"most": MAX_PARTS})
    called = [part.func for part in parts if isinstance(part, ast.Call)]
    for part in parts:
        if part not in called:
            _check_part(part)
    return formula


def require_clear_numbers(formula: str) -> None:
    """A formula means the same in every language, so it must not look like something else to whoever types it."""
    thousands, point = separators()
    if (comma := re.search(r"[0-9.]*[0-9],[0-9]+", formula)) and (point == "," or ", " in formula):
        # Translators: A formula has a decimal point in every language, so leave 1.5 and 1000 as they are.
        message = _(
            "Is %(typed)s one number or two? Write one number like 1.5 or 1000, and put a space after a comma "
            "between two."
        )
        _refuse(message % {"typed": comma[0]})
    if thousands == "." and (unclear := _THOUSANDS_OR_DECIMALS.search(formula)):
        readings = {"typed": unclear[0], "large": unclear[0].replace(".", ""), "small": f"{unclear[0]}0"}
        _refuse(_("Does %(typed)s mean %(large)s or %(small)s? Type the one that you mean.") % readings)


def with_clear_numbers(formula: str) -> str:
    """Writes a stored formula so that it passes `require_clear_numbers`, whichever language it was typed in."""
    spaced = re.sub(r",(?=\S)", ", ", formula)
    return _THOUSANDS_OR_DECIMALS.sub(r"\g<0>0", spaced) if separators()[0] == "." else spaced


def points_for(formula: str, names: Mapping[str, Numbers]) -> list[int | None]:
    """Runs a checked formula. Returns each result's points in hundredths, or None where there is no answer."""
    functions = {name: function.run for name, function in _FUNCTIONS.items()}
    evaluator: Any = SimpleEval(_OPERATORS, functions, names)  # type: ignore[no-untyped-call]

    def value(part: ast.expr) -> Any:
        return evaluator.eval(formula, part)

    def compare(part: ast.Compare) -> Any:
        pairs = pairwise(map(value, (part.left, *part.comparators)))
        return reduce(np.multiply, (_OPERATORS[type(sign)](*pair) for sign, pair in zip(part.ops, pairs, strict=True)))

    def join(part: ast.BoolOp) -> Any:
        is_and = isinstance(part.op, ast.And)
        return reduce(lambda a, b: _choose(a, b, a) if is_and else _choose(a, a, b), map(value, part.values))

    # The library decides these three by the truth of one value, and an array has a truth for each result.
    evaluator.nodes[ast.IfExp] = lambda part: _choose(value(part.test), value(part.body), value(part.orelse))
    evaluator.nodes[ast.Compare], evaluator.nodes[ast.BoolOp] = compare, join
    with np.errstate(all="ignore"):
        points = np.broadcast_to(np.asarray(value(_parse(formula)), float), names["place"].shape)
        hundredths = np.where(np.abs(points) <= MAX_NUMBER, _round(points * 100), np.nan)
    return [int(each) if each == each else None for each in hundredths.tolist()]  # NaN differs from itself.


def _parse(formula: str) -> ast.expr:
    """Reads a spreadsheet's ^, =, <> and if(test, a, b) as well as Python's own forms."""
    python = re.sub(r"(?<![<>=!])=(?!=)", "==", formula).replace("<>", "!=").replace("^", "**")
    python = re.sub(r"(^|[-+*/(,<>=]|\b(?:else|and|or|not))\s*\bif\s*(?=\()", r"\1 IF", python)
    return ast.parse(python.strip(), mode="eval").body


def _check_part(part: ast.AST) -> None:
    match part:
        case ast.Constant(value=int() | float() as number):
            if number > MAX_NUMBER:
                _refuse(_("A number in a formula is at most %(most)s.") % {"most": format_number(MAX_NUMBER)})
        case ast.Name(id=name) if name in _FUNCTIONS:
            _refuse_usage(name)
        case ast.Name(id=name):
            if name not in NAMES:
                _refuse(_("“%(name)s” is not a name here. Use %(names)s.") % {"name": name, "names": ", ".join(NAMES)})
        case ast.Call(func=ast.Name(id=name)) if name in _FUNCTIONS:
            if not _FUNCTIONS[name].fewest <= len(part.args) <= _FUNCTIONS[name].most:
                _refuse_usage(name)
        case ast.Call(func=ast.Name(id=name)) if name not in NAMES:
            known = ", ".join(_FUNCTIONS).lower()
            _refuse(_("“%(name)s” is not a function here. Use %(names)s.") % {"name": name, "names": known})
        case ast.Call():
            # Translators: Leave the example as it is. Formulas are the same in every language.
            _refuse(_("A sign is missing before a bracket. Write it like 2 * (place + 1)."))
        case ast.Tuple(elts=[_, *_]):
            # Translators: Leave the example as it is. Formulas are the same in every language.
            _refuse(_("A comma belongs between a function's brackets. Write numbers like 1.5 and 1000."))
        case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.IfExp() | ast.BoolOp() | ast.boolop() | ast.Load():
            pass
        case _ if type(part) not in _OPERATORS:
            _refuse(_("A formula can hold only numbers, names, functions, comparisons and the signs + - * / ^."))


def _refuse_usage(name: str) -> NoReturn:
    _refuse(_("Write %(name)s like this: %(usage)s.") % {"name": name.lower(), "usage": _FUNCTIONS[name].usage})


def _refuse(message: str) -> NoReturn:
    raise Malformed("bad_formula", message)
