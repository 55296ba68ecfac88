"""Opening tables, and finding people a seat."""

from contextlib import suppress
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from engine import table as engine
from engine.errors import Illegal
from engine.table import Settings, commands
from engine.table.buy_ins import chips_to_return_with, standard_buy_in
from engine.table.state import BotLevel
from tables.accounts.actions import players
from tables.accounts.queries.current_games import cash_tables_of
from tables.ledger.actions import wallets
from tables.models import Player, Table
from tables.models.tables import PRACTICE_NAMES, WALK_IN_NAME
from tables.play.snapshots import load, store_table
from tables.play.write_path import perform
from tables.shared import clock
from tables.shared.transactions import advisory_lock

HOUSE_SETTINGS = Settings(min_buy_in=400, max_buy_in=2_000, free_entry=True, action_seconds=20, sit_out_minutes=10)
MAX_OPEN_TABLES_A_HOST = 50


@transaction.atomic
def open_home_game(owner: Player | None, name: str, settings: Settings, *, is_public: bool = False) -> Table:
    if owner is not None:
        advisory_lock(f"tables of {owner.pk}")
    if owner is not None and owner.own_tables.filter(is_closed=False).count() >= MAX_OPEN_TABLES_A_HOST:
        message = _("You have %(most)s open tables. End one of those games first.") % {"most": MAX_OPEN_TABLES_A_HOST}
        raise Illegal("too_many_tables", message, maximum=MAX_OPEN_TABLES_A_HOST)
    state = engine.open_table(settings, hosts=(owner.person.id,) if owner else ())
    return store_table(state, name=name, kind=Table.Kind.HOME, owner=owner, is_public=is_public)


def add_bots(table: Table, host: Player, count: int, level: BotLevel) -> None:
    for _bot in range(count):
        perform(table.pk, commands.AddBot(host.person, players.bots(), level))


def ensure_house_table() -> Table:
    """Returns a house table with room for another person, and opens one if there is none."""
    bots = players.bots()
    with transaction.atomic():
        advisory_lock("house tables")
        house = list(Table.objects.filter(is_walk_in=True, is_closed=False).defer("snapshot").order_by("pk"))
        roomy = [t for t in house if not (t.is_halted or t.summary["paused"]) and len(t.insiders) < t.summary["seats"]]
        if roomy:
            return max(roomy, key=lambda table: len(table.insiders))
        first = len(house) * 4 % len(bots)
        state = engine.open_table(HOUSE_SETTINGS, house_bots=bots[first:] + bots[:first])
        names = (WALK_IN_NAME % {"number": number} for number in count(1))
        name = next(name for name in names if all(table.name != name for table in house))
        table = store_table(state, name=name, kind=Table.Kind.HOUSE, is_public=True, is_walk_in=True)
    perform(table.pk, commands.Tick())  # This tick seats the bots.
    table.refresh_from_db()
    return table


def open_practice_table(player: Player, level: BotLevel) -> Table:
    """Seats the player with bots at a house table that is not listed, so that no stranger sits down and slows it."""
    bots, name = players.bots(), PRACTICE_NAMES[level]
    with transaction.atomic():
        advisory_lock(f"tables of {player.pk}")
        table = player.own_tables.filter(kind=Table.Kind.HOUSE, name=name, is_closed=False, is_halted=False).first()
        table = table or store_table(engine.open_table(HOUSE_SETTINGS), name=name, kind=Table.Kind.HOUSE, owner=player)
    join(table, player)
    with suppress(Illegal):  # Another request may be filling the same seats.
        for _seat in load(table.pk).state.free_seats():
            perform(table.pk, commands.AddBot(None, bots, level))
    return table


def play_now(player: Player) -> Table:
    """Returns the house table where the player is seated. If there is none, it first gives them the next free seat."""
    mine = cash_tables_of(player).filter(kind=Table.Kind.HOUSE, owner=None, is_halted=False).first()
    while True:
        table = mine or ensure_house_table()
        try:
            join(table, player)
        except Illegal as refusal:
            if refusal.code != "table_full":
                raise
            mine = None
        else:
            return table


def join(table: Table, player: Player, amount: int | None = None, seat: int | None = None) -> None:
    """Seats the player, by default with the usual buy-in. A player who is already seated is sat back in."""
    state = table.state()
    if table.kind == Table.Kind.HOUSE:
        wallets.refill(player)
    usual = max(standard_buy_in(state), chips_to_return_with(state, player.person.id, clock.now()))
    try:
        perform(table.pk, commands.Sit(player.person, usual if amount is None else amount, seat))
    except Illegal as refusal:
        if refusal.code not in ("already_seated", "already_waiting"):
            raise
        with suppress(Illegal):  # If the player has no chips or no seat, the table page tells them what to do.
            perform(table.pk, commands.SitIn(player.person))
