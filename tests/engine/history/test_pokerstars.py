"""PokerStars text, as its own wording and two outside parsers have it."""

import re
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal

import pokerkit
import pytest
from pokerdf.core.read_and_convert import apply_regex

from engine.history.export import FORMATS
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.history.played import CUP, every_hand, expressed, renamed, seen, tournament_table, written
from tests.engine.history.situations import SITUATIONS, plain_hands
from tests.engine.table.driver import TableDriver

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")

STARS = FORMATS["pokerstars"]
SUM = r"\$?([\d.]*\d)"
AWKWARD = [
    *("rk", "Mark", "Big C (host)", "O'Neil", "José 🂡", "Seat 1", "5"),
    *("x: folds", "x; folds", "a [As Ad]", "*** FLOP ***", "PokerStars", "Dealt to A", "a\n\n\nb", "a (5 in chips)"),
    *("a collected 5", "Total pot 1 | Rake 9", "a (button)", "posts the ante 9", "#3 is the button", "Hand #1"),
]


def lines(source, viewer="A", **facts):
    return written("pokerstars", source, viewer, **facts).splitlines()


def stacks_by_arithmetic(text):
    """Follow the chips through the text alone, checking each sum that it states."""
    play, summary = text.split("*** SUMMARY ***\n")
    stakes = re.search(rf"(No |Pot )?Limit \({SUM}/{SUM}", play)
    big_blind = Decimal(stakes[3] if stakes[1] else stakes[2])
    stacks, bets, won, pot = {}, Counter(), Counter(), 0
    for line in play.splitlines():
        if found := re.fullmatch(rf"Seat \d+: (.+) \({SUM} in chips.*", line):
            stacks[found[1]] = Decimal(found[2])
        elif found := re.match(rf"(.+): (posts [a-z &]+|calls|bets|brings in for|raises {SUM} to) {SUM}", line):
            name, verb, chips = found[1], found[2], Decimal(found[4])
            if found[3]:
                assert max(bets.values()) + Decimal(found[3]) == chips, line
                chips -= bets[name]
            if "&" in verb:
                bets[name] = big_blind
            elif verb != "posts the ante" and not (verb == "posts small blind" and bets):
                bets[name] += chips
            stacks[name] -= chips
            pot += chips
            assert line.endswith("and is all-in") == (not stacks[name]), line
        elif found := re.fullmatch(rf"Uncalled bet \({SUM}\) returned to (.+)", line):
            stacks[found[2]] += Decimal(found[1])
            pot -= Decimal(found[1])
        elif found := re.fullmatch(rf"(.+) collected {SUM} from .*pot.*", line):
            won[found[1]] += Decimal(found[2])
        elif re.match(r"\*\*\* (?!HOLE|DEALING|PRE-)|.+: (discards|stands pat)", line):
            bets.clear()
    total, *parts, rake = map(Decimal, re.findall(rf" {SUM}", summary.splitlines()[0]))
    assert won.total() + rake == total == pot
    assert sum(parts or [won.total()]) == won.total()
    assert sum(map(Decimal, re.findall(rf"(?:won|collected) \({SUM}\)", summary))) == won.total()
    return [stack + won[name] for name, stack in stacks.items()]


def in_pokerkit(text):
    """Each hand's stacks, by name."""
    parsed = pokerkit.HandHistory.from_pokerstars(text, error_status=True)
    return [dict(zip(hand.players, list(hand)[-1].stacks, strict=True)) for hand in parsed]


def test_a_whole_hand():
    driver = TableDriver("A.BC", small_blind=25, big_blind=50, rake_basis_points=500).deal(
        f"AsAd 4c5c KsKd {DRY_BOARD}"
    )
    driver.play("raise 150, call, fold, check, bet 200, call").call_down()
    assert lines(renamed(driver, A="Mark", B="rk", C="Big C (host)"), decimals=2) == [
        "PokerStars Hand #123:  Hold'em No Limit ($0.25/$0.50 USD) - 2026/01/02 12:04:05 ET",
        "Table 'Kitchen' 4-max Seat #1 is the button",
        "Seat 1: Mark ($10 in chips)",
        "Seat 3: rk ($10 in chips)",
        "Seat 4: Big C (host) ($10 in chips)",
        "rk: posts small blind $0.25",
        "Big C (host): posts big blind $0.50",
        "*** HOLE CARDS ***",
        "Dealt to Mark [Ks Kd]",
        "Mark: raises $1 to $1.50",
        "rk: calls $1.25",
        "Big C (host): folds",
        "*** FLOP *** [2c 7h 9d]",
        "rk: checks",
        "Mark: bets $2",
        "rk: calls $2",
        "*** TURN *** [2c 7h 9d] [3s]",
        "rk: checks",
        "Mark: checks",
        "*** RIVER *** [2c 7h 9d 3s] [Jh]",
        "rk: checks",
        "Mark: checks",
        "*** SHOW DOWN ***",
        "rk: shows [As Ad] (a pair of Aces)",
        "Mark: mucks hand",
        "rk collected $7.13 from pot",
        "*** SUMMARY ***",
        "Total pot $7.50 | Rake $0.37",
        "Board [2c 7h 9d 3s Jh]",
        "Seat 1: Mark (button) mucked [Ks Kd]",
        "Seat 3: rk (small blind) showed [As Ad] and won ($7.13) with a pair of Aces",
        "Seat 4: Big C (host) (big blind) folded before Flop",
    ]


def test_the_text_of_every_hand_leads_to_the_true_stacks():
    staged = [seen(situation(), decimals=2) for situation in SITUATIONS.values()]
    for hand, text in expressed("pokerstars", [*every_hand(), *staged]):
        stacks = [stack * 10**hand.decimals for stack in stacks_by_arithmetic(text)]
        assert stacks == [hand.players[seat].finishing_stack for seat in sorted(hand.players)], text
        assert "??" not in text


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ("walk", "Uncalled bet ($0.25) returned to C|C collected $0.50 from pot|C: doesn't show hand"),
        ("heads-up", "Seat 2: B ($10 in chips)|A: posts small blind $0.05|B: posts big blind $0.10"),
        ("ante", "A: posts the ante $0.02|B: posts small blind $0.05"),
        ("uncalled ante", "B: posts the ante $0.03|A: posts the ante $0.03 and is all-in"),
        ("big-blind ante", "C: posts the ante $0.10|B: posts small blind $0.05|C: posts big blind $0.10"),
        ("straddle", "A: posts straddle $0.20|*** HOLE CARDS ***"),
        ("dead blind", "E: posts small & big blinds $0.15|*** HOLE CARDS ***"),
        ("short dead blind", "in chips)|E: posts the ante $0.02|"),
        ("short dead blind", "E: posts big blind $0.10 and is all-in|*** HOLE CARDS ***"),
        ("dead button", "Table 'Kitchen' 4-max Seat #2 is the button|Seat 1: A ($10 in chips)|Seat 3: C"),
        ("raked side pot", "B collected $3.80 from side pot|A collected $2.85 from main pot"),
        ("run twice", "*** FIRST RIVER *** [2c 7h 9d 3s] [Jh]|*** SECOND TURN *** [2c 7h 9d] [Kh]"),
        ("run twice", "and lost with a pair of Kings, and won ($10) with three of a kind, Kings"),
        ("common card", "*** RIVER *** ["),
    ],
)
def test_situation(situation, expected):
    assert expected in "|".join(lines(SITUATIONS[situation](), decimals=2))


@pytest.mark.parametrize(
    ("game", "cards", "expected"),
    [
        ("holdem", "As2d KsQd 3c4h5d 9s Jh", "B: shows [As 2d] (a straight, Ace to Five)"),
        ("holdem", "2s2d KsQd 2c6h6d 9s Jh", "(a full house, Deuces full of Sixes)"),
        ("holdem", "As2d KsQd Ac2h5d 9s Jh", "(two pair, Aces and Deuces)"),
        ("holdem", "AsKs 2c3d QsJsTs 9h 4h", "(a Royal Flush)"),
        ("holdem", "9sKs 2c3d QsJsTs 9h 4h", "(a straight flush, Nine to King)"),
        ("holdem", "2sKs 2c3d QsJs7s 9h 4h", "(a flush, King high)"),
        ("short-deck", "As6d KsQd 7c8h9d Qs Kh", "(a straight, Ace to Nine)"),
        ("omaha8", "As2dKcKd QsQdJsJd 3c4h8d 9s Th", "(HI: a pair of Kings; LO: 8,4,3,2,A)"),
        ("omaha8", "As2dKcKd QsQdJsJd 3c4hKs 9s Th", "from pot|No low hand qualified"),
        (
            "courchevel",
            "As2dKcKd3d QsQdJsJd4d 7h 8c9c",
            "*** PRE-FLOP *** [7h]|A: calls $5|B: checks|*** FLOP *** [7h 8c 9c]",
        ),
        ("razz", "As2d3c KsKdQc 4d Qd 7h Jh 8s Js Tc Th", "Dealt to A [As 2d 3c] [4d]|Dealt to B [Qc] [Qd]"),
        ("razz", "As2d3c KsKdQc 4d Qd 7h Jh 8s Js Tc Th", "(Lo: 7,4,3,2,A)"),
        ("27-triple", "2s3d4c5hTs KsKdQcJh9s", "(Lo: T,5,4,3,2)"),
        ("27-single", "2s2d4c5hTs KsKdQcJh9s", "(Lo: a pair of Deuces)"),
        ("27-triple", "2s3d4c5hTs KsKdQcJh9s", "*** FIRST DRAW ***|B: stands pat|A: stands pat on [Ks Kd Qc Jh 9s]"),
        ("27-triple", "2s3d4c5hTs KsKdQcJh9s", "Triple Draw 2-7 Lowball Limit ($10/$20 USD)"),
        ("badugi", "As2d3c8h KsKdQcJh", "(Badugi: 8,3,2,A)"),
    ],
)
def test_wording(game, cards, expected):
    assert expected in "|".join(lines(TableDriver("AB", games=(game,)).deal(cards).call_down()))


def test_only_the_reader_has_their_discards_written():
    driver = (
        TableDriver("AB", games=("draw",))
        .deal("2s3d4c5hTs KsKdQcJh9s 6c7c 8c")
        .play("call, check, discard 2s3d, discard 9s")
    )
    expected = "B: discards 2 cards|A: discards 1 card [9s]|Dealt to A [Ks Kd Qc Jh] [8c]"
    assert expected in "|".join(lines(driver.finish()))


@pytest.mark.parametrize(
    ("moment", "eastern"),
    [((2026, 1, 2, 3, 4, 5), "2026/01/01 22:04:05 ET"), ((2026, 7, 2, 7, 4, 5), "2026/07/02 03:04:05 ET")],
)
def test_the_time_is_eastern_summer_and_winter(moment, eastern):
    assert lines(SITUATIONS["walk"](), started_at=datetime(*moment, tzinfo=UTC))[0].endswith(eastern)


class TestPokerKit:
    """It reads no-limit hold'em, without antes."""

    def test_a_file_of_random_hands_and_notices(self):
        hands = plain_hands("holdem", 40, ante=0)
        text = "".join(STARS.notice(0, "Too odd.") + STARS.entry(hand) for hand in hands)
        assert in_pokerkit(text) == [
            {player.name: Decimal(player.finishing_stack) / 10**hand.decimals for player in hand.players.values()}
            for hand in hands
        ]

    @pytest.mark.parametrize("situation", ["walk", "heads-up", "dead button"])
    def test_situation(self, situation):
        driver = SITUATIONS[situation]()
        assert in_pokerkit(written("pokerstars", driver)) == [driver.stacks]

    @pytest.mark.parametrize("name", AWKWARD)
    def test_an_awkward_name_for_a_player_and_a_table(self, name):
        driver = TableDriver("ABC").deal(f"KsKd AsAd QsQd {DRY_BOARD}").play("raise 30, fold").call_down()
        text = written(
            "pokerstars", renamed(driver, A="x_ folds", B="Mark Twain", C=name), table_name=f"a 2-max {name}"
        )
        assert [list(stacks.values()) for stacks in in_pokerkit(text)] == [[995, 1035, 970]]
        (hand,) = pokerkit.HandHistory.from_pokerstars(text)
        assert (hand.seat_count, hand.seats, hand.hand) == (3, [2, 3, 1], 123)
        assert (hand.players[1] == name) == (name in [*AWKWARD[:7], "x; folds"])


class TestPokerdf:
    def rows(self, *, first_name="A"):
        stacks, cards = {"A": 100, "B": 300, "C": 400}, f"KsKd QsQd AsAd {DRY_BOARD}"
        driver = tournament_table(stacks, cards, level=14, ante=1).play("raise 99, raise 299").call_down()
        hands = [
            seen(renamed(driver, A=first_name, B="Ma rk", C="ark"), id=number, tournament=CUP) for number in (1, 2)
        ]
        return apply_regex("".join(STARS.entry(hand) + STARS.notice(9, "Too odd.") for hand in hands))

    def test_a_tournament(self):
        rows = self.rows()
        assert list(rows.HandID) == ["1"] * 3 + ["2"] * 3
        first = rows.iloc[0]
        assert (first.TournID, first.TableID, first.BuyIn, first.TableSize) == ("7", "4", "$10+$2.50+$0", 6)
        assert (first.Modality, first.Level, first.Blinds, first.Ante) == ("USD Hold'em No Limit", "XIV", [5, 10], 1)
        assert (first.Owner, first.OwnersHand, first.Bounty) == ("A", ("As", "Ad"), 2.5)
        assert str(first.HandStartTimeCET) == "2026-01-02 18:04:05"
        assert (first.TotalPotLog, first.PotBreakdown, first.Rake) == (700, (300, 400), 0)
        assert list(rows.Position[:3]) == ["button", "small blind", "big blind"]
        assert list(rows.CardCombination[:3]) == ["a pair of Aces", "a pair of Kings", "a pair of Queens"]

    @pytest.mark.parametrize("name", AWKWARD)
    def test_an_awkward_name(self, name):
        rows = self.rows(first_name=name)[:3].fillna({"Balance": 0})
        assert (list(rows.Stack), list(rows.Balance)) == ([100, 300, 400], [300, 400, 0])
        assert (list(rows.Ante), list(rows.TotalPotLog)) == ([1] * 3, [700] * 3)


def test_two_players_with_one_name_are_told_apart():
    text = written("pokerstars", renamed(TableDriver("AB").deal().finish(), A="Sam", B="Sam"))
    assert in_pokerkit(text) == [{"Sam": 1005, "Sam~1": 995}]
