"""The page's game. It runs in the browser, and gives the page only what the person may see, as JSON."""

import json

import engine

YOU, BOT = "Player", "Bot"


def games() -> str:
    return json.dumps({key: game.name for key, game in engine.GAMES.items()})


class HeadsUp:
    def __init__(self, game: str, level: str, seed: str = "") -> None:
        self.table = engine.Table(game, [YOU, BOT], seed=seed or None)
        self.bot = engine.bot(level, seed or None)

    def deal(self) -> str:
        for name, stack in self.table.stacks.items():
            if not stack:
                self.table.add_chips(name, 1_000)
        self.table.deal()
        return self._after_the_bot()

    def act(self, move: str) -> str:
        try:
            self.table.act(**json.loads(move), player=YOU)
        except engine.PokerError as refusal:
            return self._seen(refusal.message)
        return self._after_the_bot()

    def _after_the_bot(self) -> str:
        while self.table.turn == BOT:
            self.table.act(**self.bot(self.table.view(BOT), self.table.events(BOT)))
        return self._seen()

    def _seen(self, refusal: str = "") -> str:
        table = self.table
        return json.dumps(
            {"view": table.view(YOU), "history": table.history(YOU), "winners": table.winners, "refusal": refusal}
        )
