"""The shapes of a player's statistics, as the API gives them."""

from typing import Annotated, Literal, TypedDict


class Frequency(TypedDict):
    count: int
    opportunities: int
    percent: float | None


class Winnings(TypedDict):
    """Winnings in big blinds, the only unit that tables with different stakes share."""

    hands: int
    big_blinds: float
    bb_per_100: float | None
    adjusted_big_blinds: float
    adjusted_bb_per_100: float | None
    showdown_big_blinds: float
    non_showdown_big_blinds: float


class StakeWinnings(Winnings):
    """Winnings at one stake, in whole chips as well as big blinds. `kind` is `house` or `home`."""

    kind: Annotated[str, Literal["house", "home"]]
    decimals: int
    big_blind: int
    net: int
    adjusted_net: int


class Figures(TypedDict):
    hands: int
    cash: Winnings
    tournaments: Winnings
    vpip: Frequency
    pfr: Frequency
    three_bet: Frequency
    fold_to_three_bet: Frequency
    steal: Frequency
    fold_to_steal: Frequency
    c_bet: Frequency
    fold_to_c_bet: Frequency
    turn_c_bet: Frequency
    fold_to_turn_c_bet: Frequency
    check_raise: Frequency
    aggression: Frequency
    aggression_factor: float | None
    went_to_showdown: Frequency
    won_at_showdown: Frequency


class PositionFigures(Figures):
    position: Annotated[str, Literal["EP", "MP", "CO", "BTN", "SB", "BB"]]


class Statistics(Figures):
    """`pending` hands have yet to be counted. `recounting` hands are from before some of these figures were kept."""

    pending: int
    recounting: int
    stakes: list[StakeWinnings]
    positions: list[PositionFigures]


class StartingHand(TypedDict):
    """A kind of two-card hand, such as `QQ`, `AKs` or `72o`. `played` is how often chips went in by choice."""

    cards: str
    hands: int
    played: int
    raised: int
    big_blinds: float
