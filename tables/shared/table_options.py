"""How each table option is asked for and worded.

The engine's `Settings` gives an option its type, default and bounds. Its entry here gives it a place in the host's
form, and its words in the hosts' log, the dealer's log and the table's list of rules.
"""

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.amounts import format_chips, format_number

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text
else:
    Text = str


@dataclass(frozen=True)
class Option:
    name: str  # Its field in `Settings`.
    kind: Literal["switch", "amount", "count", "percent"]
    label: Text
    logged: Text  # What a log says when it is set. `%(value)s` stands for the value.
    logged_off: Text = ""  # What a log says when it is turned off or set to zero.
    blank: Text = ""  # What an empty field means. A count without this keeps its value when it is left empty.
    help: Text = ""
    rule: tuple[Text, Text] | None = None  # A heading and a line for the table's list of rules, while it is on.

    def describe(self, value: int, decimals: int) -> str:
        written = format_chips(value, decimals) if self.kind == "amount" else str(value)
        if self.kind == "percent":
            written = _("%(percent)s%%") % {"percent": format_number(Decimal(value) / 100)}
        return str(self.logged if value else self.logged_off) % {"value": written}


class Section(NamedTuple):
    """A part of the form. A row is an option, two options side by side, or a sentence of help."""

    legend: Text
    rows: list[Option | tuple[Option, Option] | Text]


# The form's template places these itself, because they depend on the game.
_PLACED_BY_HAND = [
    Option("small_blind", "amount", _("Small blind"), _("small blind %(value)s"), _("small blind none")),
    Option("big_blind", "amount", _("Big blind"), _("big blind %(value)s")),
    Option("seats", "count", _("Seats"), _("%(value)s seats")),
    Option(
        "hands_per_game",
        "count",
        # Translators: How many hands of one game are dealt before a mix goes on to the next.
        _("Hands a game"),
        _("hands of each game: %(value)s"),
        _("one orbit of each game"),
        blank=_("One orbit"),
    ),
    Option(
        "bet_cap",
        "count",
        _("Bets a round in fixed limit"),
        _("bets a round: %(value)s"),
        _("no cap on bets"),
        blank=_("No cap"),
    ),
    Option("dealers_choice", "switch", _("Dealer's choice"), _("dealer's choice on"), _("dealer's choice off")),
]

SECTIONS = {
    "buying_in": Section(
        _("Buying in"),
        [
            (
                Option("min_buy_in", "amount", _("Smallest buy-in"), _("smallest buy-in %(value)s")),
                Option("max_buy_in", "amount", _("Largest buy-in"), _("largest buy-in %(value)s")),
            ),
            _("Left blank, these follow the blinds."),
            Option(
                "approve_buy_ins",
                "switch",
                _("Approve seats and rebuys"),
                _("approval of buy-ins on"),
                _("approval of buy-ins off"),
                help=_("Each waits for a host's yes."),
            ),
            Option(
                "same_stack_minutes",
                "count",
                _("Minutes before a player may return with fewer chips"),
                _("no returning with fewer chips for %(value)s min"),
                _("returning with fewer chips allowed"),
                blank=_("No rule"),
                help=_("Stops a winner from leaving and sitting down again short."),
                rule=(_("Coming back"), _("Within %(value)s min, bring as much as you cashed out")),
            ),
            Option(
                "no_spectators",
                "switch",
                _("No spectators"),
                _("spectators off"),
                _("spectators on"),
                help=_("Only hosts and seated players see the hands and the chat."),
                rule=(_("Spectators"), _("Not allowed")),
            ),
            Option(
                "free_entry",
                "switch",
                _("Deal newcomers in free"),
                _("free entry on"),
                _("free entry off"),
                help=_("Otherwise they post a big blind, or wait for it."),
            ),
        ],
    ),
    "clock": Section(
        _("Clock"),
        [
            (
                Option("action_seconds", "count", _("Seconds to act"), _("%(value)s seconds to act")),
                Option(
                    "time_bank_seconds",
                    "count",
                    _("Time bank"),
                    _("time bank %(value)s s"),
                    _("no time bank"),
                    blank=_("None"),
                ),
            ),
            _("The time bank is extra seconds for hard decisions."),
            Option(
                "sit_out_minutes",
                "count",
                _("Minutes to keep the seat of a player who sits out"),
                _("seats kept for %(value)s min"),
                _("seats kept for ever"),
                blank=_("For ever"),
            ),
        ],
    ),
    "antes": Section(
        _("Antes and straddles"),
        [
            Option("ante", "amount", _("Ante"), _("ante %(value)s"), _("ante off"), blank=_("None")),
            Option(
                "big_blind_ante",
                "switch",
                _("Big blind ante"),
                _("big blind ante on"),
                _("big blind ante off"),
                help=_("The big blind alone pays the ante, once for the table."),
            ),
            Option(
                "straddle",
                "switch",
                _("Allow straddles"),
                _("straddles on"),
                _("straddles off"),
                help=_("The player after the big blind may post twice as much."),
                rule=(_("Straddle"), _("Allowed under the gun")),
            ),
        ],
    ),
    "house_rules": Section(
        _("House rules"),
        [
            Option(
                "run_it_twice",
                "switch",
                _("Run it twice"),
                _("run it twice on"),
                _("run it twice off"),
                help=_("When everyone in an all-in agrees."),
                rule=(_("Run it twice"), _("When everyone in an all-in agrees")),
            ),
            Option(
                "rabbit_hunting",
                "switch",
                _("Rabbit hunting"),
                _("rabbit hunting on"),
                _("rabbit hunting off"),
                help=_("See the cards that would have come."),
                rule=(_("Rabbit hunting"), _("See the cards that would have come")),
            ),
            Option(
                "no_figures",
                "switch",
                _("Hide players' statistics"),
                _("statistics hidden"),
                _("statistics shown"),
                help=_("Otherwise a tap on a seat shows how its player has played."),
                rule=(_("Statistics"), _("Not shown at the table")),
            ),
            Option(
                "hole_card_tiebreak",
                "switch",
                _("Highest hole card wins ties"),
                _("hole-card tiebreak on"),
                _("hole-card tiebreak off"),
                help=_("A house rule. Without it, equal hands split the pot."),
                rule=(_("Ties"), _("The highest hole card wins ties")),
            ),
            Option(
                "big_bet_on_open_pair",
                "switch",
                _("Big bet on an open pair"),
                _("big bet on an open pair on"),
                _("big bet on an open pair off"),
                help=_("In limit stud, a pair showing on fourth street lets anyone make the big bet."),
                rule=(_("Open pair"), _("In limit stud high, a pair showing on fourth street allows the big bet")),
            ),
            Option(
                "seven_deuce_bounty",
                "amount",
                _("Seven-deuce bounty"),
                _("seven-deuce bounty %(value)s"),
                _("seven-deuce bounty off"),
                blank=_("None"),
                help=_("Everyone pays this to whoever wins with 7-2."),
                rule=(_("Seven-deuce"), _("Winning with it earns %(value)s from each player")),
            ),
        ],
    ),
    "bomb_pots": Section(
        _("Bomb pots"),
        [
            _("Everyone antes, and the first round of betting is skipped. A host can call one at any time."),
            (
                Option(
                    "bomb_pot_every",
                    "count",
                    # Translators: A field's label. With 10 typed in, one hand in 10 is a bomb pot.
                    _("One hand in"),
                    _("a bomb pot one hand in %(value)s"),
                    _("bomb pots only when called"),
                    # Translators: There is a bomb pot only when a host asks for one. Room is tight.
                    blank=_("On call"),
                ),
                # Translators: How many big blinds each player puts into a bomb pot.
                Option("bomb_pot_big_blinds", "count", _("Big blinds each"), _("bomb pots of %(value)s BB")),
            ),
        ],
    ),
    "rake": Section(
        _("Rake"),
        [
            _("At settle-up it goes to whoever opened the table."),
            (
                Option(
                    "rake_basis_points",
                    "percent",
                    _("% of the pot"),
                    _("rake %(value)s"),
                    _("rake off"),
                    blank=_("None"),
                ),
                Option(
                    "rake_cap",
                    "amount",
                    # Translators: The most rake that is taken from one hand.
                    _("Cap a hand"),
                    _("rake cap %(value)s"),
                    _("rake cap off"),
                    blank=_("No cap"),
                ),
            ),
            Option(
                "no_flop_no_drop",
                "switch",
                _("No flop, no drop"),
                _("no flop, no drop on"),
                _("no flop, no drop off"),
                help=_("No rake from a hand that ends in the first round."),
            ),
        ],
    ),
}


def options_in(row: Option | tuple[Option, Option] | Text) -> tuple[Option, ...]:
    return row if isinstance(row, tuple) else (row,) if isinstance(row, Option) else ()


_IN_SECTIONS = [option for section in SECTIONS.values() for row in section.rows for option in options_in(row)]
OPTIONS = {option.name: option for option in (*_PLACED_BY_HAND, *_IN_SECTIONS)}
