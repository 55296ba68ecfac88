import json
import time
from typing import Any

from django.core.management.base import CommandError, CommandParser

from engine.amounts import read_amount, to_chips
from engine.catalog import MIXES
from engine.errors import PokerError
from engine.tournament.format import MAX_ENTRANTS
from tables.home_games.actions.simulation import simulate
from tables.management.base import UncheckedCommand
from tables.models import Hand, Tournament
from tables.tournaments.actions.simulation import simulate_tournament

MAX_HANDS = 10_000_000


class Command(UncheckedCommand):
    help = "Have bots play hands, or a whole tournament, through the real write path and without pauses."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--hands", metavar="N", help="six bots play this many hands")
        what.add_argument("--tournament", metavar="N", help="this many bots play a tournament")
        parser.add_argument("--game", default="holdem", help="such as omaha, omaha:no-limit, horse or 8-game")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        started = time.monotonic()
        game = options["game"].strip().lower()
        games = MIXES.get(game, (game,))
        try:
            if options["tournament"] is None:
                result, lines = self._hands(games, _count(options, "hands", 1, MAX_HANDS))
            else:
                result, lines = self._tournament(games, _count(options, "tournament", 2, MAX_ENTRANTS))
        except PokerError as refusal:
            raise CommandError(refusal.message) from None
        lines.append(f"{result['hands']:,} hand{'s' * (result['hands'] != 1)} in {time.monotonic() - started:.1f} s.")
        self.stdout.write(json.dumps(result) if options["json"] else "\n".join(lines))

    def _hands(self, games: tuple[str, ...], hands: int) -> tuple[dict[str, Any], list[str]]:
        def show_progress(played: int) -> None:
            if self.stderr.isatty():
                self.stderr.write(f"\r{played:,} of {hands:,}", str, ending="\n" if played == hands else "")

        names = simulate(games, hands, show_progress)
        return {"hands": hands, "players": names}, [f"Players: {', '.join(names)}."]

    def _tournament(self, games: tuple[str, ...], entrants: int) -> tuple[dict[str, Any], list[str]]:
        shown = set()

        def show_progress(tournament: Tournament) -> None:
            if (level := tournament.stage.number) not in shown:
                shown.add(level)
                self.stderr.write(
                    f"Level {level}: {tournament.remaining:,} left, tables {tournament.open_tables:,}", str
                )

        tournament = simulate_tournament(games, entrants, show_progress)
        finishers = tournament.entries.order_by("place", "pk").values_list("place", "player__username", "prize")
        result = {
            "prize_pool": tournament.prize_pool,
            "hands": Hand.objects.filter(table__tournament=tournament).count(),
            "standings": [{"place": place, "player": name, "prize": prize} for place, name, prize in finishers],
        }
        lines = [f"{place:>5}  {name:<20} {prize:>9,}" for place, name, prize in finishers if prize]
        return result, [*lines, f"Prize pool {tournament.prize_pool:,}."]


def _count(options: dict[str, Any], name: str, least: int, most: int) -> int:
    try:
        count = to_chips(read_amount(str(options[name])), 0)
    except PokerError:
        count = 0
    if not least <= count <= most:
        raise CommandError(f"--{name} must be a whole number from {least} to {most:,}.")
    return count
