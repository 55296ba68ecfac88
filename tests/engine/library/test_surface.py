"""What is public stays public. A change here may only add."""

import dataclasses
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.library.arguments import Options

FUNCTIONS = {
    "best_hand": "(game, hole, board='')",
    "bot": "(level='normal', seed=None)",
    "env": "(game='holdem', players=2, *, blinds=(5, 10), stacks=None, render_mode=None, **options)",
    "from_frame": "(view, events)",
    "match": "(game, players, *, hands=10000, seed=None, blinds=(5, 10), stack=None, seconds=10, processes=None, "
    "progress=None, phh=None, **options)",
    "equity_of": "(hands, *, game='holdem', board='', dead='', trials=None, seed=0)",
    "parse_cards": "(cards, *, unknown=False)",
    "rank": "(cards)",
    "score": "(cards)",
    "score_many": "(hands)",
    "showdown": "(game, hands, board='', folded=())",
    "Card": "(text)",
    "Table": "(game='holdem', players=(), *, blinds=(5, 10), levels=(), seed=None, **options)",
}
RECORDS = {
    "Equity": "equity win tie standard_error exact trials assumption",
    "GameInfo": "key name limit max_players how_to_play",
    "Legal": "actions call min_to max_to min_discards max_discards",
    "MatchResult": "hands deals seed players forfeits",
    "RankedHand": "score category cards description",
    "Showdown": "winners portions hands",
}
ACT = "(action, amount=None, *, cards=None, player=None)"
TABLE = {
    **dict.fromkeys(["turn", "legal", "street", "board", "pot", "stacks", "winners"], "property"),
    **dict.fromkeys(["act", "validate", "preview"], ACT),
    **dict.fromkeys(["fold", "check", "call", "bring_in", "muck"], "(*, player=None)"),
    **dict.fromkeys(["bet", "raise_to"], "(amount, *, player=None)"),
    **dict.fromkeys(["cards", "stand"], "(player)"),
    **dict.fromkeys(["copy", "undo"], "()"),
    "discard": "(cards='', *, player=None)",
    "show": "(cards=None, *, player=None)",
    "view": "(viewer=None)",
    "events": "(viewer=None, *, hand=None)",
    "history": "(viewer=None, format='text', *, hand=None)",
    "resample": "(viewer, seed=None)",
    "sit": "(player, stack=None, *, seat=None, auto_muck=True, straddle=False)",
    "add_chips": "(player, amount)",
    "next_level": "(blinds=None)",
    "deal": "(cards=None, *, board='', button=None, seed=None)",
    "subscribe": "(subscriber, viewer=None)",
    "snapshot": "(*, key='')",
    "restore": "(snapshot, *, key='')",
}
OPTIONS = """seats ante big_blind_ante bet_cap hands_per_game rake_basis_points rake_cap no_flop_no_drop run_it_twice
rabbit_hunting hole_card_tiebreak seven_deuce_bounty bomb_pot_every bomb_pot_big_blinds big_bet_on_open_pair"""


def signature(function):
    bare = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(bare))


def run(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=Path(engine.__file__).parents[1], text=True)


def test_the_public_names():
    assert set(engine.__all__) == {*FUNCTIONS, *RECORDS, "GAMES", "Illegal", "Malformed", "PokerError"}
    assert [name for name in dir(engine) if not name.startswith("__")] == sorted(engine.__all__)


def test_the_signatures():
    assert {name: signature(getattr(engine, name)) for name in FUNCTIONS} == FUNCTIONS


@pytest.mark.parametrize("name", RECORDS)
def test_the_fields(name):
    record = getattr(engine, name)
    fields = getattr(record, "_fields", None) or [field.name for field in dataclasses.fields(record)]
    assert " ".join(fields) == RECORDS[name]


def test_the_table():
    table = engine.Table()
    members = {name: getattr(table, name) for name in dir(table) if not name.startswith("_")}
    assert {name: signature(member) if callable(member) else "property" for name, member in members.items()} == TABLE
    assert list(Options.__annotations__) == OPTIONS.split()


def test_the_keys_of_a_view():
    view = engine.Table(players=["Ann"]).view()
    assert " ".join(view) == "game limit blinds ante hand street button boards pot pots players turn legal awards"
    assert " ".join(view["players"]["Ann"]) == "seat stack bet cards up hand_names drew in_hand all_in"


def test_no_submodule_can_replace_a_public_name():
    assert not {module.name for module in pkgutil.iter_modules(engine.__path__)} & set(engine.__all__)
    code = "import engine.equity, engine.table, engine.hand; print(engine.equity_of.__name__, engine.Table.__name__)"
    assert run(code) == "equity Table\n"


def test_the_whole_library_needs_only_the_standard_library():
    code = """
import sys
before = set(sys.modules)
from engine import *
Table("stud", ["Ann", "Bob"]).deal()
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert run(code) == "{'engine'}\n"


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Tabel"):
        _ = engine.Tabel
