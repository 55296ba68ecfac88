"""Forced bets as PHH lists them, and as the engine posts them."""

from typing import NamedTuple, Self

from engine.hand import Post, PostKind


class ForcedBets(NamedTuple):
    """An amount for each player. Heads-up, the lists start with the button."""

    antes: list[int]
    trimmed: bool
    blinds: list[int]

    @classmethod
    def nearest_to(cls, posts: list[Post], count: int) -> Self:
        """PHH has no dead blind, so one is written as an uneven ante, which is dead money too."""
        antes, blinds = [0] * count, [0] * count
        trimmed = True
        for kind, player, amount in posts:
            place = 1 - player if count == 2 else player
            if kind in ("ante", "big_blind_ante", "dead_blind"):
                antes[place] += amount
                trimmed &= kind == "ante"
            else:
                blinds[place] = -amount if kind == "entry_blind" else amount
        return cls(antes, trimmed, blinds)

    def posts(self, min_bet: int) -> list[Post]:
        players = (1, 0) if len(self.antes) == 2 else range(len(self.antes))
        ante: PostKind = "ante" if self.trimmed or len(set(self.antes)) == 1 else "big_blind_ante"
        antes = [Post(ante, player, amount) for player, amount in zip(players, self.antes, strict=True) if amount]
        return antes + _blinds(list(zip(players, self.blinds, strict=True)), min_bet)


def _blinds(entries: list[tuple[int, int]], min_bet: int) -> list[Post]:
    blinds = [(player, amount) for player, amount in entries if amount > 0]
    small_is_dead = len(blinds) == 1 or (
        len(entries) > 2 and len(blinds) > 1 and min_bet == blinds[0][1] < blinds[1][1]
    )
    kinds: list[PostKind] = ["big_blind"] if small_is_dead else ["small_blind", "big_blind"]
    kinds += ["straddle"] * len(blinds)
    posts = [Post(kind, player, amount) for kind, (player, amount) in zip(kinds, blinds, strict=False)]
    return posts + [Post("entry_blind", player, -amount) for player, amount in entries if amount < 0]
