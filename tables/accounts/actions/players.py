"""New guests and bots."""

from itertools import count

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from engine.table import Person
from tables.models import Player
from tables.models.names import MAX_NAME_LENGTH, name_key, tidy_name
from tables.shared.transactions import advisory_lock

# The bots are named after starting hands.
BOT_NAMES = (
    "Rockets",
    "Cowboys",
    "Big Slick",
    "Snowmen",
    "Ducks",
    "Fishhooks",
    "Sailboats",
    "Crabs",
    "Dimes",
    "Presto",
)


def create_guest(name: str) -> Player:
    """`name` must be valid. If it is taken the guest gets a number, as in "Sam 2"."""
    return _create(name)


def bots(wanted: int = len(BOT_NAMES)) -> tuple[Person, ...]:
    """Returns the house's bots. Every table uses the same ones."""
    pool = Player.objects.filter(is_bot=True).order_by("pk")
    if len(found := list(pool[:wanted])) < wanted:
        with transaction.atomic():
            advisory_lock("bots")
            for number in range(pool.count(), wanted):
                name = BOT_NAMES[number] if number < len(BOT_NAMES) else f"Bot {number + 1}"  # English: it is stored.
                _create(name, is_bot=True)
        found = list(pool[:wanted])
    return tuple(bot.person for bot in found)


def _create(name: str, *, is_bot: bool = False) -> Player:
    return save_as(Player(is_bot=is_bot, password=make_password(None)), name)


def save_as(player: Player, name: str) -> Player:
    """Saves the player under this name. If it is taken, the first free number is added to it."""
    name = tidy_name(name)
    taken = set(Player.objects.filter(name_key__startswith=name_key(name)[:12]).values_list("name_key", flat=True))
    for number in count(1):
        suffix = f" {number}" if number > 1 else ""
        candidate = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
        if name_key(candidate) in taken:
            continue
        try:
            with transaction.atomic():
                player.username = candidate
                player.save()
                return player
        except IntegrityError:
            if not Player.objects.namesakes(candidate).exists():
                raise
    raise AssertionError
