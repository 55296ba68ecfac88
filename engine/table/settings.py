"""What a host chooses. Amounts are whole chips."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from engine import codec
from engine.amounts import MAX_CHIPS, format_number
from engine.catalog import find_game_and_limit
from engine.errors import Malformed
from engine.hand import Rake, Rules
from engine.language import gettext as _
from engine.variants import MAX_SEATS

MAX_GAMES = 40

# What stored settings mean when they leave these out. They never change, even if the defaults below do.
_OMITTED = {
    "games": ("holdem",),
    "seats": 6,
    "small_blind": 5,
    "big_blind": 10,
    "bet_cap": 4,
    "min_buy_in": 1,
    "max_buy_in": 10**13,
    "action_seconds": 25,
    "time_bank_seconds": 30,
    "no_flop_no_drop": True,
    "bomb_pot_big_blinds": 2,
}


def check_bounds(choices: object, bounds: Mapping[str, tuple[int, int]]) -> None:
    for name, (least, most) in bounds.items():
        if not least <= getattr(choices, name) <= most:
            facts = {"name": name, "least": format_number(least), "most": format_number(most)}
            message = _("The setting %(name)s must be from %(least)s to %(most)s.") % facts
            raise Malformed("bad_setting", message, field=name, minimum=least, maximum=most)


@codec.stored(_OMITTED, keys={"skip_pauses": "brisk"})
@dataclass(frozen=True)
class Settings:
    games: tuple[str, ...] = ("holdem",)  # Each may name its limit: "omaha:no-limit".
    dealers_choice: bool = False  # Players take turns to pick from `games`, instead of going through them in order.
    hands_per_game: int = 0  # 0: as many as there are players.
    seats: int = 6

    decimals: int = 0  # How chips are written: with 2, 25 chips read 0.25.
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    big_blind_ante: bool = False  # The big blind alone pays `ante`.
    straddle: bool = False
    free_entry: bool = False  # Newcomers are dealt in without posting.
    bet_cap: int = 4  # Bets a round in fixed limit. 0: no cap.

    min_buy_in: int = 1
    max_buy_in: int = MAX_CHIPS
    approve_buy_ins: bool = False
    same_stack_minutes: int = 0  # For this long, a player who cashed out must come back with as much. 0: no rule.
    no_spectators: bool = False
    no_figures: bool = False  # Tapping a seat shows no statistics of its player.

    action_seconds: int = 25
    time_bank_seconds: int = 30
    sit_out_minutes: int = 0  # How long a seat is kept. 0: for ever.
    manual: bool = False  # No clocks and no pauses, and each hand is dealt on command.
    skip_pauses: bool = False  # For tables where only programs play. Clients and snapshots call it "brisk".
    tournament: bool = False  # A director seats the players, and has each hand dealt.

    rake_basis_points: int = 0
    rake_cap: int = 0  # 0: no cap.
    no_flop_no_drop: bool = True

    run_it_twice: bool = False
    rabbit_hunting: bool = False
    hole_card_tiebreak: bool = False
    big_bet_on_open_pair: bool = False  # On fourth street of fixed-limit stud.
    seven_deuce_bounty: int = 0
    bomb_pot_every: int = 0  # Hands. 0: only when the host calls for one.
    bomb_pot_big_blinds: int = 2

    def __post_init__(self) -> None:
        bounds = {
            "hands_per_game": (0, 100),
            "seats": (2, MAX_SEATS),
            "decimals": (0, 2),
            "big_blind": (1, MAX_CHIPS),
            "small_blind": (0, self.big_blind),
            "ante": (0, MAX_CHIPS),
            "bet_cap": (0, 20),
            "min_buy_in": (1, MAX_CHIPS),
            "max_buy_in": (self.min_buy_in, MAX_CHIPS),
            "action_seconds": (3, 3600),
            "time_bank_seconds": (0, 3600),
            "sit_out_minutes": (0, 1440),
            "same_stack_minutes": (0, 1440),
            "rake_basis_points": (0, 2000),
            "rake_cap": (0, MAX_CHIPS),
            "seven_deuce_bounty": (0, MAX_CHIPS),
            "bomb_pot_every": (0, 1000),
            "bomb_pot_big_blinds": (1, 100),
        }
        check_bounds(self, bounds)
        if not 1 <= len(self.games) <= MAX_GAMES:
            message = _("A table needs from 1 to %(most)s games.") % {"most": MAX_GAMES}
            raise Malformed("bad_setting", message, field="games")
        if len(set(map(find_game_and_limit, self.games))) < len(self.games):
            raise Malformed("bad_setting", _("A game is listed twice."), field="games")
        for spec in self.games:
            game, _limit = find_game_and_limit(spec)
            if self.seats > game.max_players:
                facts = {"most": game.max_players, "game": _(game.name)}
                message = _("The pack serves at most %(most)s seats in %(game)s.") % facts
                raise Malformed("bad_setting", message, field="seats", minimum=2, maximum=game.max_players)

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """Checks types as well as values, so `changes` may come from anywhere."""
        return codec.decode(Settings, codec.encode(self) | dict(changes))

    def as_json(self) -> dict[str, Any]:
        """Every setting, under the key that clients know it by."""
        shown = vars(self).copy()
        shown["brisk"] = shown.pop("skip_pauses")
        return shown

    def ante_for(self, rules: Rules) -> int:
        """Stud is played with an ante even where the table has none of its own for every player."""
        if rules.bomb_pot:
            return self.bomb_pot_big_blinds * self.big_blind
        if rules.game.has_blinds or (self.ante and not self.big_blind_ante):
            return self.ante
        return self.big_blind // 5

    def rules(self, spec: str, *, bomb_pot: bool = False) -> Rules:
        return _rules(self, spec, bomb_pot)


@lru_cache(maxsize=256)
def _rules(settings: Settings, spec: str, bomb_pot: bool) -> Rules:
    """The big blind is the small bet, and the small blind is the bring-in."""
    game, limit = find_game_and_limit(spec)
    bring_in = (
        settings.small_blind if 0 < settings.small_blind < settings.big_blind else max(settings.big_blind // 2, 1)
    )
    return Rules(
        game,
        limit,
        min_bet=settings.big_blind,
        big_bet=2 * settings.big_blind,
        small_blind=settings.small_blind,
        bring_in=0 if game.has_blinds else bring_in,
        bet_cap=settings.bet_cap or None,
        rake=Rake(settings.rake_basis_points, settings.rake_cap or None, settings.no_flop_no_drop),
        bomb_pot=bomb_pot and game.has_blinds,
        run_it_twice=settings.run_it_twice,
        rabbit_hunting=settings.rabbit_hunting,
        seven_deuce_bounty=settings.seven_deuce_bounty if game.cards_held == 2 else 0,
        hole_card_tiebreak=settings.hole_card_tiebreak,
        big_bet_on_open_pair=settings.big_bet_on_open_pair and limit == "fixed-limit" and not game.has_blinds,
    )
