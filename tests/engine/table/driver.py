"""A table set up in a line, with a clock that tests move: `TableDriver("ABC").deal().play("fold, fold")`."""

from engine import hand as hands
from engine.table import Person, Settings, apply, audit, clocks, commands, open_table, view_for
from tests.engine.hand.dealer import of_type, read_move, stacked

HOST = Person("host", "host")
BOTS = tuple(Person(f"bot{number}", f"bot{number}") for number in range(10))


def person(name):
    return Person(name, name)


class TableDriver:
    """Each letter is a player with 1,000 chips, and a dot is an empty seat. Blinds are 5 and 10."""

    def __init__(self, seating="", *, house_bots=(), **settings):
        settings.setdefault("seats", max(len(seating), 2))
        self.table = open_table(Settings(**settings), hosts=(HOST.id,), house_bots=house_bots)
        self.now, self.events, self.shuffle = 0, [], stacked("")
        for seat, name in enumerate(seating):
            if name != ".":
                self.sit(name, seat=seat)

    def do(self, command, **outside):
        table, events = apply(self.table, command, self.now, self.shuffle, **outside)
        audit(self.table, table, events)
        self.table = table
        self.events += events
        return self

    def by(self, name, command, *facts, **named):
        return self.do(command(person(name), *facts, **named))

    def host(self, command, *facts, **named):
        return self.do(command(HOST, *facts, **named))

    def sit(self, name, chips=1_000, seat=None):
        return self.by(name, commands.Sit, chips, seat)

    def wait(self, milliseconds):
        self.now += milliseconds
        return self.do(commands.Tick())

    def deal(self, cards=""):
        """Wait for the next hand. Only its events are kept."""
        self.shuffle, self.events = stacked(cards), []
        return self.wait(max(self.table.deal_at - self.now, 0))

    def time_out(self):
        return self.wait(self.table.clock.ends - self.now)

    def answer(self, move, by=None):
        kind, amount, cards = read_move(move)
        return commands.Act(person(by or self.turn), self.table.hand_number, kind, self.table.turn, amount, cards)

    def play(self, moves, by=None):
        for move in moves.split(","):
            self.do(self.answer(move, by))
        return self

    def finish(self, *preferred):
        """Play to the end of the hand: by folding, unless other moves are preferred."""
        while hand := self.table.live_hand:
            if self.table.clock is None:
                self.wait(self.table.deal_at - self.now)
                continue
            moves = (*preferred, "fold", "bring_in", "discard", "run_once", "muck")
            self.play(next(move for move in moves if move in hands.legal(hand).actions))
        return self

    def call_down(self):
        return self.finish("check", "call")

    def skip(self, count=1):
        for _ in range(count):
            self.deal().finish()
        return self

    def events_of(self, kind, *facts):
        return of_type(self.events, kind, *facts)

    def seat(self, name):
        return self.table.require_seat(name)[1]

    def view(self, name=None):
        return view_for(self.table, name)

    @property
    def turn(self):
        return self.table.seat(self.table.clock.seat).player

    @property
    def deadline(self):
        return clocks.deadline(self.table)

    @property
    def seating(self):
        """A bot is a star."""
        return "".join("." if seat is None else "*" if seat.bot else seat.player for seat in self.table.seats)

    @property
    def dealt_in(self):
        """From the left of the button."""
        return "".join(player.id for player in self.table.hand.players)

    @property
    def posts(self):
        names = {player.seat: player.id for player in self.table.hand.players}
        return ", ".join(f"{names[seat]} {kind}" for seat, kind in self.events_of("post", "seat", "kind"))

    @property
    def stacks(self):
        return {seat.player: self.table.stack_of(seat) for _, seat in self.table.occupied()}
