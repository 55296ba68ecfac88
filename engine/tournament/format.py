"""What a tournament's host chooses. Prices are in the ledger's chips, and stacks and blinds in tournament chips."""

from dataclasses import dataclass

from engine import codec
from engine.errors import Malformed
from engine.language import gettext as _
from engine.table.settings import Settings, check_bounds
from engine.tournament.levels import MAX_LEVELS, Level

MAX_ENTRANTS = 5_000
MAX_STACK = 10**7
MAX_PRICE = 10**7
MAX_PURCHASES = 100
WHOLE_POOL = 10_000  # Basis points.

# What a stored format means when it leaves these out. They never change, even if the defaults below do.
_OMITTED = {
    "starting_stack": 10_000,
    "big_blind_ante": True,
    "games": ("holdem",),
    "seats": 8,
    "action_seconds": 25,
    "time_bank_seconds": 30,
    "min_entrants": 2,
    "max_entrants": 5_000,
    "buy_in": 100,
}


@codec.stored(_OMITTED)
@dataclass(frozen=True)
class Format:
    levels: tuple[Level, ...]
    starting_stack: int = 10_000
    big_blind_ante: bool = True

    games: tuple[str, ...] = ("holdem",)
    hands_per_game: int = 0  # 0: as many as there are players at the table.
    seats: int = 8
    action_seconds: int = 25
    time_bank_seconds: int = 30
    manual: bool = False  # No clocks and no pauses.

    sit_and_go: bool = False  # The tournament starts when it is full.
    min_entrants: int = 2
    max_entrants: int = MAX_ENTRANTS

    decimals: int = 0  # How prices and prizes are written.
    buy_in: int = 100  # Goes into the prize pool. A re-entry and a rebuy cost the same.
    bounty: int = 0  # On top of each entry, for whoever knocks that player out.
    late_levels: int = 0  # Registration and re-entry are open through this level and its break.
    re_entries: int = 0
    rebuy_levels: int = 0  # Rebuys are sold through this level, and the add-on during it (or during level 1).
    rebuys: int = 0
    add_on_price: int = 0
    add_on_chips: int = 0  # 0: there is no add-on.
    split: tuple[int, ...] = ()  # Basis points for each place. If it is empty, the size of the field decides.

    def __post_init__(self) -> None:
        bounds = {
            "starting_stack": (1, MAX_STACK),
            "min_entrants": (2, MAX_ENTRANTS),
            "max_entrants": (self.min_entrants, MAX_ENTRANTS),
            "decimals": (0, 2),
            "buy_in": (0, MAX_PRICE),
            "bounty": (0, MAX_PRICE),
            "late_levels": (1 if self.re_entries else 0, MAX_LEVELS),
            "re_entries": (0, MAX_PURCHASES),
            "rebuy_levels": (1 if self.rebuys else 0, MAX_LEVELS),
            "rebuys": (0, MAX_PURCHASES),
            "add_on_price": (0, MAX_PRICE),
            "add_on_chips": (0, MAX_STACK),
        }
        check_bounds(self, bounds)
        if not 1 <= len(self.levels) <= MAX_LEVELS:
            raise Malformed(
                "bad_setting", _("A structure has from 1 to %(most)s levels.") % {"most": MAX_LEVELS}, field="levels"
            )
        if self.split and (sum(self.split) != WHOLE_POOL or min(self.split) <= 0):
            raise Malformed("bad_setting", _("The places' shares must add up to 100%%.") % {}, field="split")
        if list(self.split) != sorted(self.split, reverse=True):
            raise Malformed("bad_setting", _("No place may be paid more than the one above it."), field="split")
        self.table_settings()

    @property
    def entry_price(self) -> int:
        return self.buy_in + self.bounty

    @property
    def add_on_level(self) -> int:
        return max(self.rebuy_levels, 1) if self.add_on_chips else 0

    def table_settings(self) -> Settings:
        first = self.levels[0]
        return Settings(
            tournament=True,
            games=self.games,
            hands_per_game=self.hands_per_game,
            seats=self.seats,
            small_blind=first.small_blind,
            big_blind=first.big_blind,
            ante=first.ante,
            big_blind_ante=self.big_blind_ante,
            action_seconds=self.action_seconds,
            time_bank_seconds=self.time_bank_seconds,
            manual=self.manual,
        )
